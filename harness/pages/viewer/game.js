// The recorded game. A frame is the number of a kept hour.

import { Claims } from "./claims.js";
import { Grid } from "./grid.js";
import { Reader, Slides, parseJson } from "./reader.js";

/** @import { Rgb } from "./dom.js" */

/**
 * These come from `src/show/viewer/header.rs`.
 * @typedef {{kind: string, hours: [number, number], place: [number, number],
 *   rival: number | null, text: string, advice: string | null}} Finding
 * @typedef {{name: string, letter: string, colour: Rgb, ink: Rgb, tints: Rgb[], status: string,
 *   stopped: number | null, dropped: number, findings: Finding[], barren: [number, number][]}}
 *   PlayerHeader
 * @typedef {{map: string, range: number, hours: number, available: number,
 *   file: string | null, game: number | null,
 *   grid: {width: number, height: number, margin: number}, step: number,
 *   frames: number, changes: number, distances: number[], terrains: Rgb[],
 *   players: PlayerHeader[]}} Header
 */
/** @typedef {{notes: string[], marks: [number, number, string | null][]}} Remarks */
/** @typedef {ReturnType<typeof readPlayer>} Player */

/** @param {PlayerHeader} header @param {number} seat @param {Reader} blocks
 * @param {number} frames */
function readPlayer(header, seat, blocks, frames) {
  const track = new Reader(blocks.block());
  const path = new Uint32Array(frames);
  const cellsOwned = new Uint32Array(frames);
  for (let frame = 0, cell = 0, owned = 0; frame < frames; frame++) {
    path[frame] = cell += track.change();
    cellsOwned[frame] = owned += track.change();
  }
  const gains = blocks.block();
  const discoveries = blocks.block();
  const views = new Slides(blocks.block(), frames);
  const remarks = new Slides(blocks.block(), frames);
  const waypoints = readWaypoints(new Reader(blocks.block()));
  return { ...header, seat, path, cellsOwned, gains, discoveries, views, remarks, waypoints };
}

/** Positions between the kept hours, where a finding needs them. @param {Reader} reader */
function readWaypoints(reader) {
  const waypoints = [];
  for (let hour = 0, cell = 0; reader.at < reader.bytes.length; ) {
    waypoints.push({ hour: (hour += reader.number()), cell: (cell += reader.change()) });
  }
  return waypoints;
}

export class Game {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const blocks = new Reader(bytes);
    /** @type {Header} */
    const header = parseJson(blocks.block());
    this.header = header;
    this.lastFrame = header.frames - 1;
    this.grid = new Grid(header.grid);
    this.terrain = blocks.block();
    const { players, frames } = header;
    const gaps = new Reader(blocks.block());
    this.keptHours = new Uint32Array(frames);
    for (let frame = 1; frame < frames; frame++) {
      this.keptHours[frame] = this.keptHours[frame - 1] + gaps.number();
    }
    this.players = players.map((each, seat) => readPlayer(each, seat, blocks, frames));
    this.claims = new Claims(header, this.grid.area, this.players);
  }

  /** @param {number} frame */
  hourOf(frame) {
    return this.keptHours[frame];
  }

  /** The latest frame that is not after `hour`. @param {number} hour */
  frameAt(hour) {
    let [low, high] = [0, this.lastFrame];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.keptHours[middle] <= hour) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The earliest frame that is not before `hour`. @param {number} hour */
  frameFrom(hour) {
    const frame = this.frameAt(hour);
    return this.hourOf(frame) < hour ? frame + 1 : frame;
  }

  /** Names a cell in the coordinates that a player's bot uses, and in the map's.
   * @param {Player} player @param {number} x @param {number} y */
  describeCell({ letter, path }, x, y) {
    const relative = `${x - this.grid.x(path[0])},${y - this.grid.y(path[0])}`;
    return `${relative} from ${letter}'s landing, which is ${x},${y} on the map`;
  }
}

/** The notes and marks of the bot's latest turn.
 * @param {Player} player @param {number} frame @returns {Remarks} */
export const remarksOf = (player, frame) => parseJson(player.remarks.get(frame));

/** @param {Player} player @param {number} hour */
export const hasStopped = (player, hour) => player.stopped !== null && player.stopped <= hour;

/** @param {Player} player @param {number} hour */
export const hasFailed = (player, hour) => player.status !== "ok" && hasStopped(player, hour);
