// Each bot's notes and marks from its latest turn, under its score.

import { grouped, make, part } from "./dom.js";
import { remarksOf } from "./game.js";

/** @import { Game, Player } from "./game.js" */
/** @import { Session } from "./session.js" */

const LISTED_MARKS = 4;

/** @param {Game} game @param {Player} player @param {number} frame */
function remarkLines(game, player, frame) {
  const { notes, marks } = remarksOf(player, frame);
  /** @param {[number, number, unknown]} mark */
  const describe = ([x, y]) => `marks ${game.describeCell(player, x, y)}`;
  const asides =
    marks.length > LISTED_MARKS ? [`marks ${grouped(marks.length)} cells`] : marks.map(describe);
  if (player.dropped > 0) {
    asides.push(`the replay leaves out ${grouped(player.dropped)} notes and marks`);
  }
  return [
    ...notes.map((note) => make("p", "note", note)),
    ...asides.map((text) => make("p", "quiet", text)),
  ];
}

/** @param {Session} session */
export function notesPainter(session) {
  const { game } = session;
  const panels = game.players.map((player) => {
    const box = make("div", "remarks");
    part(`seat-${player.seat}`).append(box);
    return { player, box, shown: -1 };
  });
  let selected = session.selected;
  return () => {
    const { frame } = session;
    const stale = panels.filter(({ player, shown }) => shown !== player.remarks.starts[frame]);
    // A box shrinks only for another finding, or the scores below it would jump about as the game plays.
    const heights = stale.map(({ box }) => box.getBoundingClientRect().height);
    stale.forEach((panel, index) => {
      panel.shown = panel.player.remarks.starts[frame];
      panel.box.style.minHeight = `${heights[index]}px`;
      panel.box.replaceChildren(...remarkLines(game, panel.player, frame));
    });
    if (selected !== session.selected) for (const { box } of panels) box.style.minHeight = "";
    selected = session.selected;
  };
}
