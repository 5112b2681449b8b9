// Numbers the cells of the map and of the sea within sight of it, in reading order.

export const [WATER, LAND, MOUNTAIN] = [0, 1, 2];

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
}
