// From how near one explorer has seen a cell.

import { Reader } from "./reader.js";

/** @import { Game, Player } from "./game.js" */

/** Each frame in which the explorer saw the cell from nearer than before, in order.
 * @param {Game} game @param {Player} player @param {number} cell */
export function approaches({ grid, header }, player, cell) {
  const found = [];
  let nearest = (header.range + 1) ** 2;
  for (let frame = 0; cell >= 0 && frame < player.path.length; frame++) {
    const from = player.path[frame];
    const squared = (grid.x(from) - grid.x(cell)) ** 2 + (grid.y(from) - grid.y(cell)) ** 2;
    if (squared >= nearest || from === player.path[frame - 1]) continue;
    let isInSight = false;
    new Reader(player.views.get(frame)).cells(from, (first, end) => {
      isInSight ||= first <= cell && cell < end;
    });
    if (isInSight) found.push({ frame, squared: (nearest = squared) });
  }
  return found;
}
