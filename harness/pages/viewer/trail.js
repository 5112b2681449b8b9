// The trails that a finding marks on the map.

/** @import { Finding, Game, Player } from "./game.js" */

/** The cells on which an explorer stood from one hour to another, in order.
 * @param {Game} game @param {Player} player @param {number} from @param {number} to */
function trailBetween(game, player, from, to) {
  const stops = player.waypoints.filter(({ hour }) => from <= hour && hour <= to);
  for (let frame = game.frameAt(from), last = game.frameFrom(to); frame <= last; frame++) {
    stops.push({ hour: game.hourOf(frame), cell: player.path[frame] });
  }
  const cells = stops.sort((one, other) => one.hour - other.hour).map(({ cell }) => cell);
  return cells.filter((cell, index) => cell !== cells[index - 1]);
}

/** A finding that the reader has selected. */
export class SelectedFinding {
  /** @param {Game} game @param {Player} player @param {Finding} finding */
  constructor(game, player, finding) {
    const { hours, place, rival } = finding;
    this.player = player;
    this.finding = finding;
    this.rank = player.findings.indexOf(finding);
    this.rival = rival === null ? null : game.players[rival];
    this.stretch = trailBetween(game, player, ...hours);
    this.rivalTrail = this.rival ? trailBetween(game, this.rival, 0, hours[1]) : [];
    /** The stretch and the place, with room for what can be seen from them. */
    this.box = game.grid.boxAround([game.grid.cell(...place), ...this.stretch]);
  }
}
