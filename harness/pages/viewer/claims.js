// The claims at any frame. A claim packs its distance's number and its owner, and 0 is none.

import { Reader } from "./reader.js";

export const SEATS = 32;

/** The owner's seat, or -1. @param {number} claim */
export const ownerOf = (claim) => (claim ? claim % SEATS : -1);

/** Every change is kept as an exclusive or, so the same pass goes forward and back in time. */
export class Claims {
  /**
   * @param {{frames: number, changes: number}} counts
   * @param {number} area
   * @param {{path: Uint32Array, gains: Uint8Array}[]} players
   */
  constructor({ frames, changes }, area, players) {
    this.now = new Uint16Array(area);
    this.cells = new Uint32Array(changes);
    this.flips = new Uint16Array(changes);
    /** How many changes there are up to and including each frame. */
    this.ends = new Uint32Array(frames);
    this.applied = 0;
    const readers = players.map((player) => new Reader(player.gains));
    for (let frame = 0; frame < frames; frame++) {
      readers.forEach((reader, seat) => this.#readGains(reader, seat, players[seat].path[frame]));
      this.ends[frame] = this.applied;
    }
  }

  /** @param {Reader} reader @param {number} seat @param {number} origin */
  #readGains(reader, seat, origin) {
    const { now, cells, flips } = this;
    const firstChange = this.applied;
    reader.cells(origin, (first, end) => {
      for (let cell = first; cell < end; cell++) cells[this.applied++] = cell;
    });
    for (let change = firstChange; change < this.applied; change++) {
      const claim = reader.number() * SEATS + seat;
      flips[change] = now[cells[change]] ^ claim;
      now[cells[change]] = claim;
    }
  }

  /** @param {number} frame */
  seek(frame) {
    const { now, cells, flips, applied } = this;
    const target = this.ends[frame];
    const end = Math.max(applied, target);
    for (let change = Math.min(applied, target); change < end; change++) {
      now[cells[change]] ^= flips[change];
    }
    this.applied = target;
  }

  /** Every claim that a cell has in the whole game, in order. @param {number} cell */
  history(cell) {
    const entries = [];
    let [frame, claim, change] = [0, 0, -1];
    while ((change = this.cells.indexOf(cell, change + 1)) >= 0) {
      while (this.ends[frame] <= change) frame++;
      claim ^= this.flips[change];
      entries.push({ frame, claim });
    }
    return entries;
  }
}
