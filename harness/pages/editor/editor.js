import { Camera, clamp } from "./camera.js";
import { Draft, hasSize } from "./draft.js";
import { Grid } from "./grid.js";
import { ARRIVAL, LAND } from "./page.js";

/** @import { Cell } from "./grid.js" */

export const BRUSH_SIZES = [1, 3, 5, 9, 15, 31, 63, 127, 255];

/** The draft, the tools, and what can be done with them. */
export class Editor {
  draft = new Draft(Grid.fromPage());
  counts = this.draft.grid.counts();
  /** "brush", "fill" or "pan". */
  tool = "brush";
  paint = LAND;
  sizeIndex = 1;
  /** @type {Cell | null} */ cursor = null;
  /** @type {{last: Cell, code: number} | null} */ #stroke = null;

  /** @param {HTMLCanvasElement} canvas @param {() => void} redraw */
  constructor(canvas, redraw) {
    this.camera = new Camera(canvas, () => this.draft.grid);
    this.redraw = redraw;
  }

  /** Arrival points go down one at a time, whatever the tool. */
  get brushSize() {
    return this.tool === "brush" && this.paint !== ARRIVAL ? BRUSH_SIZES[this.sizeIndex] : 1;
  }

  /** @template T @param {(event: T) => unknown} handle @returns {(event: T) => void} */
  redrawing(handle) {
    return (event) => {
      handle(event);
      this.redraw();
    };
  }

  /** @param {Cell} cell @param {number} code */
  beginStroke(cell, code) {
    const { grid } = this.draft;
    if (code === ARRIVAL) {
      grid.stroke(cell, cell, 1, grid.at(cell.x, cell.y) === ARRIVAL ? LAND : ARRIVAL);
    } else if (this.tool === "fill") {
      grid.fill(cell, code);
    } else {
      this.#stroke = { last: cell, code };
      this.extendStroke(cell);
    }
  }

  /** @param {Cell} cell */
  extendStroke(cell) {
    if (!this.#stroke) return;
    this.draft.grid.stroke(this.#stroke.last, cell, this.brushSize, this.#stroke.code);
    this.#stroke.last = cell;
  }

  endStroke() {
    this.#change(() => this.draft.commit());
  }

  abandonStroke() {
    this.#stroke = null;
    this.draft.abandon();
  }

  undo() {
    this.#change(() => this.draft.undo());
  }

  redo() {
    this.#change(() => this.draft.redo());
  }

  /** `anchor` is 0 to keep the top left corner in place, and 0.5 to keep the middle.
   * @param {number} width @param {number} height @param {number} anchor */
  resize(width, height, anchor) {
    const { grid } = this.draft;
    const [x, y] = [width - grid.width, height - grid.height].map((gain) =>
      Math.trunc(gain * anchor),
    );
    this.#change(() => {
      this.draft.grid = grid.resized(width, height, { x, y });
      this.draft.commit();
    });
  }

  /** @param {number} right @param {number} down */
  moveCursor(right, down) {
    const [{ width, height }, { x, y }] = [this.draft.grid, this.#keyboardCell()];
    this.cursor = { x: clamp(x + right, 0, width - 1), y: clamp(y + down, 0, height - 1) };
    this.camera.reveal(this.cursor);
  }

  paintAtCursor() {
    if (this.tool === "pan") return;
    this.cursor = this.#keyboardCell();
    this.beginStroke(this.cursor, this.paint);
    this.endStroke();
  }

  #keyboardCell() {
    return this.cursor ?? this.camera.cellAt(this.camera.middle);
  }

  /** @param {() => void} make */
  #change(make) {
    const before = this.draft.grid;
    this.#stroke = null;
    make();
    this.counts = this.draft.grid.counts();
    if (!hasSize(before, this.draft.grid)) this.camera.fit();
  }
}
