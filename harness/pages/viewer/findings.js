// The review: a list of findings, and the caption of the selected one.

import { showCommand } from "./command.js";
import { badge, css, grouped, make, part, write } from "./dom.js";

/** @import { Finding, Player } from "./game.js" */
/** @import { Session } from "./session.js" */
/** @import { SelectedFinding } from "./trail.js" */

/** The place of these kinds is a cell at the last hour. That of any other is where it begins. */
const ABOUT_THE_END = ["unclaimed", "chief_rival"];

/** @param {Session} session @param {Player} player @param {Finding} finding */
function visit(session, player, finding) {
  const { kind, hours, place } = finding;
  const { camera, game } = session;
  const isAboutTheEnd = ABOUT_THE_END.includes(kind);
  session.goTo(isAboutTheEnd ? game.lastFrame : game.frameFrom(hours[0]));
  session.showFog(kind === "unclaimed" ? -1 : player.seat);
  session.showsLosses = kind === "chief_rival";
  session.inspected = isAboutTheEnd ? { x: place[0], y: place[1] } : null;
  camera.frame(session.select(player, finding).box);
  // On a phone the list is far below the map.
  session.scrollTo("stage", "start");
}

/** @param {Session} session @param {Player} player @param {Finding} finding */
function findingRow(session, player, finding) {
  const row = make("button", "finding", badge(player), make("span", "", finding.text));
  if (finding.advice) row.append(make("span", "quiet", finding.advice));
  session.on(row, "click", () => visit(session, player, finding));
  // The row keeps the focus, so that Tab leads to the next. Space would press it again.
  session.on(row, "keydown", (event) => {
    if (event.key !== " " || session.selected?.finding !== finding) return;
    event.preventDefault();
    session.togglePlay();
  });
  return { row, player, finding };
}

/** @param {SelectedFinding} selected @param {string | null} file */
function writeCaption({ finding, player, rival, stretch }, file) {
  const [from, to] = finding.hours;
  part("finding-badge").replaceChildren(badge(player));
  write(part("finding-text"), finding.text);
  write(part("finding-advice"), finding.advice ?? "");
  write(part("stretch-key"), `${player.letter}, hours ${grouped(from)} to ${grouped(to)}`);
  part("stretch-key").hidden = stretch.length < 2;
  write(part("rival-key"), rival ? `${rival.letter}, up to hour ${grouped(to)}` : "");
  part("rival-key").hidden = !rival;
  if (rival) part("rival-key").style.setProperty("--trail", css(rival.colour));
  part("rerun-command").hidden = !finding.advice || file === null;
  const options = [`--seat ${player.seat}`, `--from ${from}`, "pioneer"];
  showCommand("rerun", `replay rerun ${file}`, options);
  part("caption").scrollTop = 0;
}

/** Lists the chosen explorer's findings, or else everyone's first. @param {Session} session */
export function findingsPainter(session) {
  const { header, players } = session.game;
  const rows = players.flatMap((player) =>
    player.findings.map((finding) => findingRow(session, player, finding)),
  );
  part("findings").append(...rows.map(({ row }) => row));
  let captioned = session.selected;
  return () => {
    const { fog, selected } = session;
    const chosen = (fog ?? selected)?.player;
    write(part("whose"), chosen ? `for ${chosen.name}` : "choose a score for more");
    for (const { row, player, finding } of rows) {
      row.hidden = chosen ? player !== chosen : finding !== player.findings[0];
      row.ariaPressed = String(finding === selected?.finding);
    }
    part("caption").hidden = !selected;
    if (selected && selected !== captioned) writeCaption(selected, header.file);
    captioned = selected;
  };
}
