// The recorded game. A frame is the number of a kept hour.

import { Claims } from "./claims.js";
import { clamp } from "./dom.js";
import { Grid } from "./grid.js";
import { Reader, Slides, parseJson } from "./reader.js";

/** @import { Rgb } from "./dom.js" */

/**
 * These come from `src/show/viewer/header.rs`.
 * @typedef {{kind: string, hours: [number, number], place: [number, number], text: string,
 *   advice: string | null}} Finding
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
  return { ...header, seat, path, cellsOwned, gains, discoveries, views, remarks };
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
    this.players = players.map((each, seat) => readPlayer(each, seat, blocks, frames));
    this.claims = new Claims(header, this.grid.area, this.players);
  }

  /** @param {number} frame */
  hourOf(frame) {
    return Math.min(frame * this.header.step, this.header.hours);
  }

  /** The latest frame that is not after `hour`. @param {number} hour */
  frameAt(hour) {
    if (hour >= this.header.hours) return this.lastFrame;
    return clamp(Math.floor(hour / this.header.step), 0, this.lastFrame);
  }
}

/** What her bot has on show. @param {Player} player @param {number} frame @returns {Remarks} */
export const remarksOf = (player, frame) => parseJson(player.remarks.get(frame));

/** @param {Player} player @param {number} hour */
export const hasStopped = (player, hour) => player.stopped !== null && player.stopped <= hour;

/** @param {Player} player @param {number} hour */
export const hasFailed = (player, hour) => player.status !== "ok" && hasStopped(player, hour);
