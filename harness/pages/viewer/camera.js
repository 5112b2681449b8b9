// Which part of the map is on the screen. Cell `x, y` reaches from `x, y` to `x + 1, y + 1`.

import { clamp } from "./dom.js";

/** @import { Box, Grid } from "./grid.js" */

const MAX_SCALE = 96;
/** A small box is framed no closer than this, so that its surroundings show. */
const FRAMING_SCALE = 28;
/** In pixels: room for an explorer's disc, or the cursor, on the outermost cell. */
const RIM = 10;

export class Camera {
  width = 1;
  height = 1;
  /** The point of the map in the middle of the screen. */
  x = 0;
  y = 0;
  /** Pixels for each cell. */
  scale = 1;
  /** What the screen keeps in view at any size, until the reader pans or zooms.
   * @type {Box | null} */
  framed = null;

  /** @param {Grid} grid */
  constructor(grid) {
    const { width, height, margin } = grid;
    this.grid = grid;
    this.whole = { west: -margin, north: -margin, east: width - margin, south: height - margin };
    this.fit();
  }

  get isFitted() {
    return this.framed === this.whole;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width: width || 1, height: height || 1 });
    if (this.framed) this.frame(this.framed);
  }

  /** @param {Box} box */
  #fittingScale({ west, north, east, south }) {
    const [across, down] = [this.width, this.height].map((side) => Math.max(1, side - 2 * RIM));
    return Math.min(across / (east - west), down / (south - north), MAX_SCALE);
  }

  fit() {
    this.frame(this.whole);
  }

  /** @param {Box} box */
  frame(box) {
    const closest = Math.max(FRAMING_SCALE, this.#fittingScale(this.whole));
    const scale = Math.min(this.#fittingScale(box), closest);
    this.place((box.west + box.east) / 2, (box.north + box.south) / 2, scale);
    this.framed = box;
  }

  /** @param {number} x @param {number} y @param {number} scale */
  place(x, y, scale) {
    this.x = clamp(x, this.whole.west, this.whole.east);
    this.y = clamp(y, this.whole.north, this.whole.south);
    this.scale = this.#allowed(scale);
    this.framed = null;
  }

  /** @param {number} scale */
  #allowed(scale) {
    return clamp(scale, this.#fittingScale(this.whole) / 2, MAX_SCALE);
  }

  /** Whether all of a cell is on the screen. @param {{x: number, y: number}} cell */
  shows({ x, y }) {
    const rim = Math.max(RIM, this.scale / 2);
    /** @param {number} pixel @param {number} side */
    const isInside = (pixel, side) => pixel >= rim && pixel <= side - rim;
    return isInside(this.left(x + 0.5), this.width) && isInside(this.top(y + 0.5), this.height);
  }

  /** Brings a cell to the middle, unless it is on the screen.
   * @param {{x: number, y: number}} cell */
  reveal(cell) {
    if (!this.shows(cell)) this.place(cell.x + 0.5, cell.y + 0.5, this.scale);
  }

  /** Drags the map by some pixels. @param {number} right @param {number} down */
  pan(right, down) {
    this.place(this.x - right / this.scale, this.y - down / this.scale, this.scale);
  }

  /** Keeps the point under the pixel `left, top` where it is. @param {number} factor */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const scale = this.#allowed(this.scale * factor);
    const x = this.mapX(left) - (left - this.width / 2) / scale;
    const y = this.mapY(top) - (top - this.height / 2) / scale;
    this.place(x, y, scale);
  }

  /** @param {number} x */
  left(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  top(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  /** @param {number} left */
  mapX(left) {
    return (left - this.width / 2) / this.scale + this.x;
  }

  /** @param {number} top */
  mapY(top) {
    return (top - this.height / 2) / this.scale + this.y;
  }

  /** The pixel in the middle of a cell. @param {number} cell @returns {[number, number]} */
  centre(cell) {
    return [this.left(this.grid.x(cell) + 0.5), this.top(this.grid.y(cell) + 0.5)];
  }

  /** The cells on the screen. @returns {Box} */
  window() {
    const { west, north, east, south } = this.whole;
    return {
      west: Math.max(Math.floor(this.mapX(0)), west),
      north: Math.max(Math.floor(this.mapY(0)), north),
      east: Math.min(Math.ceil(this.mapX(this.width)), east),
      south: Math.min(Math.ceil(this.mapY(this.height)), south),
    };
  }
}
