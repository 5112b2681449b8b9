// Unpacks the game, and starts the parts of the page.

import { chartPainter } from "./chart.js";
import { controlsPainter } from "./controls.js";
import { grouped, part, write } from "./dom.js";
import { findingsPainter } from "./findings.js";
import { fragmentPainter } from "./fragment.js";
import { Game } from "./game.js";
import { inspectorPainter } from "./inspector.js";
import { islandPainter } from "./island.js";
import { listenToKeys } from "./keys.js";
import { notesPainter } from "./notes.js";
import { listenToPointer } from "./pointer.js";
import { inflate } from "./reader.js";
import { scoreboardPainter } from "./scoreboard.js";
import { listenToScrubber } from "./scrubber.js";
import { Session } from "./session.js";

/** @param {Game} game */
function writeHeadings({ header, grid }) {
  const { map, range, hours, step, game } = header;
  const size = [grid.width, grid.height].map((side) => side - 2 * grid.margin).join(" × ");
  const title = game === null ? map : `Game ${game}, on ${map}`;
  document.title = `${title} · Explorandum`;
  write(part("map-name"), title);
  part("map-name").title = title;
  part("standings").hidden = game === null;
  write(part("settings"), `${size} · range ${range}`);
  // So that nothing beside it moves as the digits grow.
  part("hour").style.minWidth = `${grouped(hours).length}ch`;
  write(part("hours"), `of ${grouped(hours)}`);
  const thinning = `To stay small, this page keeps one hour in ${grouped(step)}.`;
  write(part("notice"), step > 1 ? thinning : "");
  part("notice").hidden = step === 1;
}

async function start() {
  const game = new Game(await inflate(part("data").textContent ?? ""));
  part("data").remove();
  writeHeadings(game);
  const session = new Session(game);
  const isLinkToAnHour = location.hash !== "";
  const pictures = [islandPainter, chartPainter];
  const lists = [scoreboardPainter, findingsPainter, notesPainter, inspectorPainter];
  const parts = [...pictures, ...lists, controlsPainter, fragmentPainter];
  session.painters = parts.map((each) => each(session));
  listenToScrubber(session);
  listenToPointer(session);
  listenToKeys(session);
  const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!isLinkToAnHour && !prefersStillness) session.togglePlay();
  session.repaint();
  requestAnimationFrame(() => document.body.removeAttribute("aria-busy"));
}

start().catch((error) => {
  const advice = "Write the page again, or try a newer browser.";
  write(part("notice"), `The game cannot be shown (${error}). ${advice}`);
  part("notice").hidden = false;
  throw error;
});
