// What lies on top of the ground: trails, arrival points, marks and explorers.

import { clamp, css } from "./dom.js";
import { IN_SIGHT } from "./fog.js";
import { hasFailed, remarksOf } from "./game.js";
import { mix } from "./shades.js";

/** @import { Camera } from "./camera.js" */
/** @import { Player } from "./game.js" */
/** @import { Session } from "./session.js" */
/** @import { SelectedFinding } from "./trail.js" */

const SHADOW = "#080c14";
const BARREN = "#ff5a4a";
/** `page.css` has the same colour for the caption's key. */
const STRETCH = "#fffbe0";
/** A recent trail covers this many hours, or more where that would be too short to see. */
const RECENT_HOURS = 40;
/** All the trails in a picture pass through at most about this many frames. */
const TRAIL_POINTS = 60_000;

/** @param {CanvasRenderingContext2D} pen @param {Session} session */
export function paintFigures(pen, session) {
  const { fog, game } = session;
  const followed = fog ? [fog.player] : game.players;
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  for (const player of followed) paintTrail(pen, session, player, TRAIL_POINTS / followed.length);
  if (session.selected) paintFinding(pen, session.camera, session.selected);
  for (const player of followed) paintArrivalPoint(pen, session, player);
  for (const player of followed) paintMarks(pen, session, player);
  for (const player of game.players) paintExplorer(pen, session, player);
  paintInspected(pen, session);
}

/** Strokes the path over a dark casing, so that it shows on any ground.
 * @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} width */
function strokeCased(pen, colour, width) {
  Object.assign(pen, { strokeStyle: `${SHADOW}b0`, lineWidth: width + 2 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Session} session @param {Player} player
 * @param {number} maxPoints */
function paintTrail(pen, { camera, fog, frame, game, hour, trails }, player, maxPoints) {
  if (trails === "none") return;
  const recentHours = Math.max(RECENT_HOURS, 150 / camera.scale);
  const first = trails === "whole" ? 0 : game.frameAt(hour - recentHours);
  const stride = Math.max(1, Math.ceil((frame - first) / maxPoints));
  /** Adds the trail between two frames to the path. @param {number} from @param {number} to */
  const trace = (from, to) => {
    let [left, top] = camera.centre(player.path[from]);
    pen.moveTo(left, top);
    for (let past = from; past < to; past += stride) {
      const next = camera.centre(player.path[past]);
      if (Math.abs(next[0] - left) + Math.abs(next[1] - top) < 3) continue;
      [left, top] = next;
      pen.lineTo(left, top);
    }
    pen.lineTo(...camera.centre(player.path[to]));
  };
  const width = clamp(camera.scale / 6, 1, 3);
  pen.beginPath();
  trace(first, frame);
  if (trails === "whole" && camera.scale < 3) {
    Object.assign(pen, { strokeStyle: `${SHADOW}a0`, lineWidth: 0.8 }).stroke();
  } else {
    strokeCased(pen, css(mix(player.colour, [255, 255, 255], 0.6)), width);
  }
  if (!fog) return;

  pen.beginPath();
  for (const hours of player.barren) {
    const [from, to] = hours.map((each) => clamp(game.frameAt(each), first, frame));
    if (from < to) trace(from, to);
  }
  strokeCased(pen, SHADOW, width + 1);
  pen.setLineDash([2 * width, 2 * width + 2]);
  Object.assign(pen, { strokeStyle: BARREN, lineWidth: width + 1 }).stroke();
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {SelectedFinding} selected */
function paintFinding(pen, camera, { rival, rivalTrail, stretch }) {
  /** A dot marks its end. @param {number[]} cells @param {string} colour @param {number} width */
  const line = (cells, colour, width) => {
    pen.beginPath();
    for (const cell of cells) pen.lineTo(...camera.centre(cell));
    pen.arc(...camera.centre(cells[cells.length - 1]), width / 2, 0, 2 * Math.PI);
    strokeCased(pen, colour, width);
  };
  const width = clamp(camera.scale / 7, 1.5, 4);
  if (rival) line(rivalTrail, css(rival.colour), width);
  line(stretch, STRETCH, 2 * width + 2);
  if (!rival) return;

  // Where the stretch covers the rival's trail, that runs down the middle of it.
  const covered = new Set(stretch);
  pen.beginPath();
  rivalTrail.forEach((cell, index) => {
    if (!covered.has(cell)) return;
    if (!covered.has(rivalTrail[index - 1])) pen.moveTo(...camera.centre(cell));
    pen.lineTo(...camera.centre(cell));
  });
  Object.assign(pen, { strokeStyle: css(rival.colour), lineWidth: width }).stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Session} session @param {Player} player */
function paintArrivalPoint(pen, { camera }, player) {
  pen.beginPath();
  pen.arc(...camera.centre(player.path[0]), clamp(camera.scale * 0.35, 3, 12), 0, 2 * Math.PI);
  strokeCased(pen, "#fff", 1.5);
}

/** @param {CanvasRenderingContext2D} pen @param {Session} session @param {Player} player */
function paintMarks(pen, { camera, frame }, player) {
  const reach = clamp(camera.scale * 0.48, 5, 24);
  for (const [x, y, colour] of remarksOf(player, frame).marks) {
    const [left, top] = [camera.left(x + 0.5), camera.top(y + 0.5)];
    pen.beginPath();
    pen.moveTo(left - reach, top);
    pen.lineTo(left, top - reach);
    pen.lineTo(left + reach, top);
    pen.lineTo(left, top + reach);
    pen.closePath();
    Object.assign(pen, { fillStyle: colour ?? css(player.colour) }).fill();
    strokeCased(pen, "#fff", 1);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Session} session */
function paintInspected(pen, { camera, inspected }) {
  if (!inspected) return;
  const side = Math.max(camera.scale, 8);
  const [left, top] = [camera.left(inspected.x + 0.5), camera.top(inspected.y + 0.5)];
  pen.beginPath();
  pen.rect(left - side / 2, top - side / 2, side, side);
  strokeCased(pen, "#fff", 2);
}

/** @param {CanvasRenderingContext2D} pen @param {Session} session @param {Player} player */
function paintExplorer(pen, { camera, fog, frame, game, hour, selected }, player) {
  const cell = player.path[frame];
  if (fog && fog.level(cell) !== IN_SIGHT && player !== selected?.rival) return;
  const radius = clamp(camera.scale * 0.45, 9, 20);
  let [left, top] = camera.centre(cell);
  // Explorers who share a cell stand in a ring around it.
  const company = game.players.filter((other) => other.path[frame] === cell);
  if (company.length > 1) {
    const angle = (2 * Math.PI * company.indexOf(player)) / company.length;
    const spread = (0.8 * radius) / Math.sin(Math.PI / company.length);
    left -= spread * Math.cos(angle);
    top -= spread * Math.sin(angle);
  }
  pen.beginPath();
  pen.arc(left, top, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: css(player.colour) }).fill();
  strokeCased(pen, "#fff", 1.5);
  pen.font = `bold ${Math.round(radius * 1.2)}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: css(player.ink) }).fillText(player.letter, left, top + 1);
  if (hasFailed(player, hour)) paintCross(pen, left + radius, top - radius);
}

/** The sign of a failure.
 * @param {CanvasRenderingContext2D} pen @param {number} left @param {number} top */
export function paintCross(pen, left, top) {
  pen.beginPath();
  for (const slope of [-4, 4]) {
    pen.moveTo(left - 4, top - slope);
    pen.lineTo(left + 4, top + slope);
  }
  strokeCased(pen, "#ff9a8a", 2.5);
}
