// Numbers the cells of the map and of the sea within sight of it, in reading order.

export const [WATER, LAND, MOUNTAIN] = [0, 1, 2];

/** A rectangle in map coordinates. East and south are one past the last cell.
 * @typedef {{west: number, north: number, east: number, south: number}} Box */

export class Grid {
  /** @param {{width: number, height: number, margin: number}} size Margins included. */
  constructor({ width, height, margin }) {
    this.width = width;
    this.height = height;
    this.margin = margin;
    this.area = width * height;
  }

  /** The cell at map coordinates, or -1 out at sea. @param {number} x @param {number} y */
  cell(x, y) {
    const column = x + this.margin;
    const row = y + this.margin;
    const isInside = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return isInside ? row * this.width + column : -1;
  }

  /** @param {number} cell */
  x(cell) {
    return (cell % this.width) - this.margin;
  }

  /** @param {number} cell */
  y(cell) {
    return Math.floor(cell / this.width) - this.margin;
  }

  /** The smallest box that holds these cells and all within range of them.
   * @param {number[]} cells @returns {Box} */
  boxAround(cells) {
    const box = { west: Infinity, north: Infinity, east: -Infinity, south: -Infinity };
    for (const cell of cells) {
      box.west = Math.min(box.west, this.x(cell) - this.margin);
      box.north = Math.min(box.north, this.y(cell) - this.margin);
      box.east = Math.max(box.east, this.x(cell) + this.margin + 1);
      box.south = Math.max(box.south, this.y(cell) + this.margin + 1);
    }
    return box;
  }
}
