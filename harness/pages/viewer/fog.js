// What one explorer sees at a frame, and what it has seen by then.

import { ownerOf } from "./claims.js";
import { Reader } from "./reader.js";

/** @import { Game, Player } from "./game.js" */

export const [IN_SIGHT, REMEMBERED, UNSEEN] = [0, 1, 2];

export class Fog {
  /** @param {Game} game @param {Player} player */
  constructor(game, player) {
    this.player = player;
    this.claims = game.claims.now;
    this.frame = 0;
    this.showsLosses = false;
    this.inSight = new Uint8Array(game.grid.area);
    this.firstSeen = new Uint32Array(game.grid.area).fill(game.lastFrame + 1);
    const discoveries = new Reader(player.discoveries);
    player.path.forEach((origin, frame) => {
      discoveries.cells(origin, (first, end) => this.firstSeen.fill(frame, first, end));
    });
  }

  /** @param {number} frame @param {boolean} showsLosses */
  seek(frame, showsLosses) {
    this.showsLosses = showsLosses;
    this.#fillView(0);
    this.frame = frame;
    this.#fillView(1);
  }

  /** @param {number} value */
  #fillView(value) {
    const view = new Reader(this.player.views.get(this.frame));
    view.cells(this.player.path[this.frame], (first, end) => this.inSight.fill(value, first, end));
  }

  /** @param {number} cell */
  level(cell) {
    if (cell < 0 || this.firstSeen[cell] > this.frame) return UNSEEN;
    return this.inSight[cell] ? IN_SIGHT : REMEMBERED;
  }

  /** The level at which the cell is painted. @param {number} cell */
  light(cell) {
    const level = this.level(cell);
    if (!this.showsLosses || level === UNSEEN) return level;
    return ownerOf(this.claims[cell]) === this.player.seat ? REMEMBERED : IN_SIGHT;
  }
}
