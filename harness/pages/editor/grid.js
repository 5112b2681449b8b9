import { START, WATER } from "./page.js";

/** @typedef {{x: number, y: number}} Cell */

/** A rectangle of cells, with open sea around it. */
export class Grid {
  /** `shift` is how far resizing has moved the cells.
   * @param {number} width @param {number} height @param {Cell} shift */
  constructor(width, height, shift) {
    this.width = width;
    this.height = height;
    this.shift = shift;
    this.cells = new Uint8Array(width * height);
  }

  static fromPage() {
    const { cells, shift } = START.painting;
    const rows = cells.trimEnd().split("\n");
    const grid = new Grid(rows[0].length, rows.length, { x: shift[0], y: shift[1] });
    const symbols = rows.join("");
    for (let i = 0; i < symbols.length; i++) grid.cells[i] = START.symbols.indexOf(symbols[i]);
    return grid;
  }

  /** @param {number} x @param {number} y */
  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return this.contains(x, y) ? this.cells[y * this.width + x] : WATER;
  }

  /** @param {Cell} from @param {Cell} to @param {number} size @param {number} code */
  stroke(from, to, size, code) {
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
    const rows = brushRows(size);
    for (let step = 0; step <= steps; step++) {
      const x = Math.round(from.x + ((to.x - from.x) * step) / steps);
      const y = Math.round(from.y + ((to.y - from.y) * step) / steps);
      for (const { down, reach } of rows) this.#paintRow(y + down, x - reach, x + reach, code);
    }
  }

  /** Paints the cells of one kind that are joined to a cell by their sides.
   * @param {Cell} cell @param {number} code */
  fill(cell, code) {
    const { width, cells } = this;
    const old = this.at(cell.x, cell.y);
    if (old === code || !this.contains(cell.x, cell.y)) return;
    const seeds = [cell.y * width + cell.x];
    for (let seed; (seed = seeds.pop()) !== undefined;) {
      if (cells[seed] !== old) continue;
      const rowStart = seed - (seed % width);
      let [first, end] = [seed, seed];
      while (first > rowStart && cells[first - 1] === old) first--;
      while (end < rowStart + width && cells[end] === old) end++;
      cells.fill(code, first, end);
      for (const shift of [-width, width]) {
        for (let i = first + shift; i < end + shift; i++) {
          if (cells[i] === old && (i === first + shift || cells[i - 1] !== old)) seeds.push(i);
        }
      }
    }
  }

  /** A copy of another size, with the old top left cell at `corner`.
   * @param {number} width @param {number} height @param {Cell} corner */
  resized(width, height, corner = { x: 0, y: 0 }) {
    const shift = { x: this.shift.x + corner.x, y: this.shift.y + corner.y };
    const copy = new Grid(width, height, shift);
    const [first, end] = [Math.max(0, -corner.x), Math.min(this.width, width - corner.x)];
    for (let y = Math.max(0, -corner.y); y < Math.min(this.height, height - corner.y); y++) {
      const row = this.cells.subarray(y * this.width + first, y * this.width + end);
      copy.cells.set(row, (y + corner.y) * width + first + corner.x);
    }
    return copy;
  }

  /** How many cells have each code. */
  counts() {
    const [counts, cells] = [new Uint32Array(4), this.cells];
    for (let i = 0; i < cells.length; i++) counts[cells[i]]++;
    return counts;
  }

  text() {
    const { width, height, cells } = this;
    const symbols = new TextEncoder().encode(START.symbols);
    const bytes = new Uint8Array((width + 1) * height).fill("\n".charCodeAt(0));
    for (let y = 0; y < height; y++) {
      for (let i = y * width; i < (y + 1) * width; i++) bytes[i + y] = symbols[cells[i]];
    }
    return new TextDecoder().decode(bytes);
  }

  /** @param {number} y @param {number} first @param {number} last @param {number} code */
  #paintRow(y, first, last, code) {
    if (y < 0 || y >= this.height || last < 0) return;
    const start = y * this.width;
    this.cells.fill(code, start + Math.max(first, 0), start + Math.min(last + 1, this.width));
  }
}

/** The rows of a round brush that is an odd number of cells across.
 * @param {number} size */
export function brushRows(size) {
  return Array.from({ length: size }, (_, row) => {
    const down = row - (size - 1) / 2;
    return { down, reach: Math.floor(Math.sqrt((size / 2) ** 2 - down ** 2)) };
  });
}
