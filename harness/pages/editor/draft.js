import { Grid } from "./grid.js";

/** @import { Cell } from "./grid.js" */

const MAX_UNDO_BYTES = 128 << 20;
const MAX_UNDO_STEPS = 1000;

/**
 * What undoes or redoes a change: the cells from `start` on, in a grid of this size and shift.
 * @typedef {{width: number, height: number, shift: Cell, start: number, cells: Uint8Array,
 *   version: number}} Step
 */

/** A grid and its history. Change `grid` freely, and then `commit` or `abandon` the change. */
export class Draft {
  /** @type {Step[]} */ past = [];
  /** @type {Step[]} */ future = [];
  #committed;
  #version = 0;
  #versions = 0;
  #savedVersion = 0;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.#committed = grid.resized(grid.width, grid.height);
  }

  get isSaved() {
    return this.#version === this.#savedVersion;
  }

  /** The grid without the stroke that is under way. */
  get committed() {
    return this.#committed;
  }

  /** It differs for each state of the grid. */
  get version() {
    return this.#version;
  }

  /** @param {number} version */
  markSaved(version) {
    this.#savedVersion = version;
  }

  commit() {
    const [start, end] = changedSpan(this.#committed, this.grid);
    if (start === end) return;
    const { width, height, shift } = this.grid;
    const cells = this.grid.cells.subarray(start, end);
    this.past.push(this.#apply({ width, height, shift, start, cells, version: ++this.#versions }));
    this.future = [];
    const bytes = () => this.past.reduce((sum, step) => sum + step.cells.length, 0);
    while (this.past.length > MAX_UNDO_STEPS || bytes() > MAX_UNDO_BYTES) this.past.shift();
  }

  abandon() {
    const { width, height, shift, cells } = this.#committed;
    if (!hasSize(this.grid, this.#committed)) this.grid = new Grid(width, height, shift);
    this.grid.cells.set(cells);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = from.pop();
    if (step) to.push(this.#apply(step));
    this.abandon();
  }

  /** Returns the opposite step.
   * @param {Step} step @returns {Step} */
  #apply(step) {
    const { width, height, shift, cells: before } = this.#committed;
    const isResize = !hasSize(this.#committed, step);
    const cells = isResize ? before : before.slice(step.start, step.start + step.cells.length);
    const back = { width, height, shift, start: step.start, cells, version: this.#version };
    if (isResize) this.#committed = new Grid(step.width, step.height, step.shift);
    this.#committed.cells.set(step.cells, step.start);
    this.#version = step.version;
    return back;
  }
}

/** @param {Grid} grid @param {{width: number, height: number}} size */
export function hasSize(grid, size) {
  return grid.width === size.width && grid.height === size.height;
}

/** @param {Grid} before @param {Grid} after */
function changedSpan(before, after) {
  const [old, now] = [before.cells, after.cells];
  let [start, end] = [0, now.length];
  if (hasSize(before, after)) {
    while (start < end && old[start] === now[start]) start++;
    while (end > start && old[end - 1] === now[end - 1]) end--;
  }
  return [start, end];
}
