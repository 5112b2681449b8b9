// The players from first to last. Each row is the button for that explorer's fog.

import { badge, css, grouped, make, part, write } from "./dom.js";
import { hasFailed, hasStopped } from "./game.js";

/** @import { Player } from "./game.js" */
/** @import { Session } from "./session.js" */

/** Rounds as the terminal's scoreboard does: to four places, and then to three.
 * @param {number} cells @param {number} available */
function percentage(cells, available) {
  const percent = 100 * (Math.round((cells / Math.max(1, available)) * 1e4) / 1e4);
  // An exact half goes to the even digit there, and up here.
  return `${(percent % 1 === 0.25 ? percent - 0.01 : percent).toFixed(1)}%`;
}

/** @param {Player} player @param {number} hour */
function statusOf(player, hour) {
  if (!hasStopped(player, hour)) return "";
  const what = hasFailed(player, hour) ? player.status : "retired";
  return `${what} at hour ${grouped(player.stopped ?? 0)}`;
}

/** @param {Session} session @param {Player} player */
function rowPainter(session, player) {
  const [cells, score, bar, status] = ["cells", "score", "bar", "status"].map((name) =>
    make("span", name),
  );
  const name = make("span", "name", player.name);
  const row = make("button", "player", badge(player), name, cells, score, bar, status);
  row.title = `${player.name}, seat ${player.seat}: show its fog`;
  bar.style.background = css(player.colour);
  const isFollowed = () => session.fog?.player === player;
  session.on(row, "click", () => session.showFog(isFollowed() ? -1 : player.seat));
  row.dataset.seat = String(player.seat);
  // The notes go in here too.
  const entry = Object.assign(make("div", "", row), { id: `seat-${player.seat}` });
  part("scores").append(entry);

  const paint = (/** @type {number[]} */ everyones) => {
    const owned = everyones[player.seat];
    write(cells, grouped(owned));
    write(score, percentage(owned, session.game.header.available));
    write(status, statusOf(player, session.hour));
    status.classList.toggle("failed", hasFailed(player, session.hour));
    bar.style.transform = `scaleX(${owned / Math.max(1, ...everyones)})`;
    row.ariaPressed = String(isFollowed());
  };
  return { entry, paint, seat: player.seat };
}

/** The rows themselves move, so that Tab takes them as they are shown. One that is moved would lose
 * the focus or a click, so the others go around it.
 * @param {HTMLElement[]} ranked */
function arrange(ranked) {
  if (ranked.every((row, rank) => part("scores").children[rank] === row)) return;
  const held = Math.max(0, ranked.findIndex((row) => row.matches(":focus-within, :active")));
  ranked[held].before(...ranked.slice(0, held));
  ranked[held].after(...ranked.slice(held + 1));
}

/** @param {Session} session */
export function scoreboardPainter(session) {
  const { players, header } = session.game;
  const rows = players.map((player) => rowPainter(session, player));
  return () => {
    const everyones = players.map((player) => player.cellsOwned[session.frame]);
    for (const { paint } of rows) paint(everyones);
    const ranked = [...rows].sort((one, other) => everyones[other.seat] - everyones[one.seat]);
    arrange(ranked.map(({ entry }) => entry));
    const claimed = everyones.reduce((sum, cells) => sum + cells);
    write(part("claimed"), `${grouped(claimed)} of ${grouped(header.available)} claimed`);
  };
}
