// All that is known about one cell at the current hour.

import { SEATS, ownerOf } from "./claims.js";
import { showCommand } from "./command.js";
import { badge, grouped, make, part, write } from "./dom.js";
import { IN_SIGHT, UNSEEN } from "./fog.js";
import { remarksOf } from "./game.js";
import { LAND, WATER } from "./grid.js";
import { approaches } from "./sightings.js";

/** @import { Fog } from "./fog.js" */
/** @import { Game } from "./game.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{frame: number, claim: number}[]} ClaimHistory */
/** @typedef {[string, ...(Node | string)[]]} Fact A label, and what it labels. */

const TERRAIN_NAMES = ["Water", "Land", "Mountain"];

/** The hours that a frame stands for. @param {Game} game @param {number} frame */
function when(game, frame) {
  const [first, last] = [frame > 0 ? game.hourOf(frame - 1) + 1 : 0, game.hourOf(frame)];
  return first === last ? `hour ${grouped(last)}` : `hours ${grouped(first)} to ${grouped(last)}`;
}

/** @param {Game} game @param {number} claim */
function holder(game, claim) {
  const player = game.players[ownerOf(claim)];
  return [badge(player), player.name];
}

/** @param {number} squared */
function lengthOf(squared) {
  const root = Math.sqrt(squared);
  return Number.isInteger(root) ? String(root) : `${root.toFixed(2)} (√${squared})`;
}

/** @param {Game} game @param {ClaimHistory} past @returns {Fact[]} */
function claimFacts(game, past) {
  const latest = past.at(-1);
  if (!latest) return [["Owner", "nobody"]];
  let won = past.length - 1;
  while (won > 0 && ownerOf(past[won - 1].claim) === ownerOf(latest.claim)) won--;
  const nobody = game.header.step > 1 ? "nobody, in the hours kept" : "nobody";
  return [
    ["Owner", ...holder(game, latest.claim)],
    ["Distance", lengthOf(game.header.distances[Math.floor(latest.claim / SEATS) - 1])],
    ["Since", when(game, past[won].frame)],
    ["Taken from", ...(won > 0 ? holder(game, past[won - 1].claim) : [nobody])],
  ];
}

/** @param {Game} game @param {Fog} fog @param {number} cell @returns {Fact} */
function fogFact(game, fog, cell) {
  const [label, level] = [`Seen by ${fog.player.letter}`, fog.level(cell)];
  if (level === UNSEEN) return [label, "not yet"];
  const first = `first in ${when(game, fog.firstSeen[cell])}`;
  return [label, `${level === IN_SIGHT ? "now" : "earlier"}, ${first}`];
}

/** How near the explorer came, and how it lost the cell.
 * @param {Game} game @param {Fog} fog @param {ClaimHistory} past
 * @param {{frame: number, squared: number} | undefined} nearest @returns {Fact[]} */
function lossFacts(game, { player }, past, nearest) {
  const inHoursKept = game.header.step > 1 ? ", of the hours kept" : "";
  /** @type {Fact[]} */
  const facts = [];
  if (nearest) {
    const closest = `${lengthOf(nearest.squared)}, in ${when(game, nearest.frame)}${inHoursKept}`;
    facts.push([`${player.letter}'s nearest`, closest]);
  }
  const held = past.map(({ claim }) => ownerOf(claim)).lastIndexOf(player.seat);
  const taken = past[held + 1];
  if (held >= 0 && taken) {
    const hour = when(game, taken.frame);
    facts.push([`${player.letter} lost it`, `in ${hour}, to `, ...holder(game, taken.claim)]);
  } else if (held < 0 && nearest) {
    facts.push([`${player.letter} lost it`, `at first sight${inHoursKept}: a rival was as near`]);
  }
  return facts;
}

/** The cell as bots count it: for the one whose fog is shown, or else for each that marks it.
 * @param {Session} session @param {{x: number, y: number}} cell */
function botCoordinates({ fog, frame, game }, { x, y }) {
  const marking = game.players.filter((player) =>
    remarksOf(player, frame).marks.some((mark) => mark[0] === x && mark[1] === y),
  );
  const players = fog ? [fog.player] : marking;
  return players.map((player) => make("p", "", game.describeCell(player, x, y)));
}

/** @param {Session} session */
export function inspectorPainter(session) {
  const { game } = session;
  let known = { cell: -1, history: /** @type {ClaimHistory} */ ([]) };
  let sightings = { key: "", approaches: /** @type {ReturnType<typeof approaches>} */ ([]) };
  let shown = "";
  return () => {
    const { fog, frame, inspected } = session;
    part("inspector").hidden = !inspected;
    const wanted = JSON.stringify([inspected, frame, fog?.player.seat]);
    if (!inspected || wanted === shown) return;
    shown = wanted;
    const cell = game.grid.cell(inspected.x, inspected.y);
    if (cell !== known.cell) known = { cell, history: game.claims.history(cell) };
    const past = known.history.filter((entry) => entry.frame <= frame);
    const facts = claimFacts(game, past);
    if (fog) {
      const key = `${fog.player.seat} ${cell}`;
      if (key !== sightings.key) {
        sightings = { key, approaches: approaches(game, fog.player, cell) };
      }
      const nearest = sightings.approaches.filter((each) => each.frame <= frame).at(-1);
      facts.push(...lossFacts(game, fog, past, nearest), fogFact(game, fog, cell));
    }
    const row = (/** @type {Fact} */ [label, ...value]) => [
      make("dt", "", label),
      make("dd", "", ...value),
    ];
    part("facts").replaceChildren(...facts.flatMap(row));

    const [terrain, coordinates] = [game.terrain[cell] ?? WATER, `${inspected.x},${inspected.y}`];
    write(part("cell-name"), `${TERRAIN_NAMES[terrain]} at ${coordinates}`);
    part("bot-coordinates").replaceChildren(...botCoordinates(session, inspected));

    const { file } = game.header;
    const options = [`--hour ${session.hour}`, `--seat ${fog?.player.seat ?? 0}`];
    showCommand("plan", `plan ${file}`, [...options, `--to ${coordinates}`]);
    part("plan-command").hidden = terrain !== LAND || file === null;
  };
}
