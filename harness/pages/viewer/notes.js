// What the bots wrote in their latest turns. In an explorer's fog, only what hers wrote.

import { badge, grouped, make, part } from "./dom.js";
import { remarksOf } from "./game.js";

/** @import { Player } from "./game.js" */
/** @import { Session } from "./session.js" */

const LISTED_MARKS = 4;

/** @param {Player} player @param {number} frame */
function remarkRows(player, frame) {
  const { notes, marks } = remarksOf(player, frame);
  const lines = notes.map((note) => make("p", "note", note));
  const aside = (/** @type {string} */ text) => lines.push(make("p", "quiet", text));
  if (marks.length > LISTED_MARKS) aside(`marks ${grouped(marks.length)} cells`);
  else if (marks.length > 0) aside(`marks ${marks.map(([x, y]) => `${x},${y}`).join(" and ")}`);
  if (player.dropped > 0) aside(`the replay leaves out ${grouped(player.dropped)} notes and marks`);
  return lines.length > 0 ? [make("div", "remark", badge(player), make("div", "", ...lines))] : [];
}

/** @param {Session} session */
export function notesPainter(session) {
  let shown = "";
  return () => {
    const { fog, frame, game } = session;
    const players = fog ? [fog.player] : game.players;
    const wanted = players.map(({ seat, remarks }) => `${seat}:${remarks.starts[frame]}`).join();
    if (wanted === shown) return;
    shown = wanted;
    const rows = players.flatMap((player) => remarkRows(player, frame));
    if (rows.length === 0) rows.push(make("p", "quiet", "None at this hour."));
    part("notes").replaceChildren(...rows);
  };
}
