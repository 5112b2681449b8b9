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
  /** The stranded arrival points, as `[x, y]`.
   * @type {number[][]} */
  marks = [];
  /** @type {{last: Cell, code: number} | null} */ #stroke = null;

  /** What lay under each arrival point that was put down here, by its cell.
   * @type {Map<string, number>} */
  #covered = new Map();
  #isRemovingAPoint = false;

  /** `changed` is told how many arrival points were painted over or cut off.
   * @param {HTMLCanvasElement} canvas @param {() => void} redraw
   * @param {(lostPoints: number) => void} changed */
  constructor(canvas, redraw, changed) {
    this.changed = changed;
    this.camera = new Camera(canvas, () => this.draft.grid);
    this.redraw = redraw;
  }

  /** Arrival points go down one at a time, whatever the tool. */
  get brushSize() {
    return this.tool !== "fill" && this.paint !== ARRIVAL ? BRUSH_SIZES[this.sizeIndex] : 1;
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
      this.#togglePoint(cell);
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
    this.#change(() => this.draft.commit(), !this.#isRemovingAPoint);
    this.#isRemovingAPoint = false;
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
    }, true);
  }

  /** @param {number} right @param {number} down */
  moveCursor(right, down) {
    const { width, height } = this.draft.grid;
    const { x, y } = this.showCursor();
    this.cursor = { x: clamp(x + right, 0, width - 1), y: clamp(y + down, 0, height - 1) };
    this.camera.reveal(this.cursor);
  }

  paintAtCursor() {
    this.beginStroke(this.showCursor(), this.paint);
    this.endStroke();
  }

  /** Moves the cursor into view, for painting with the keyboard. */
  showCursor() {
    const { camera } = this;
    this.cursor = camera.nearestInView(this.cursor ?? camera.cellAt(camera.middle));
    camera.reveal(this.cursor);
    return this.cursor;
  }

  /** @param {Cell} cell */
  #togglePoint(cell) {
    const { grid } = this.draft;
    const place = `${cell.x},${cell.y} of ${grid.width},${grid.height}`;
    const old = grid.at(cell.x, cell.y);
    this.#isRemovingAPoint = old === ARRIVAL;
    if (old !== ARRIVAL) this.#covered.set(place, old);
    grid.stroke(cell, cell, 1, old === ARRIVAL ? (this.#covered.get(place) ?? LAND) : ARRIVAL);
  }

  /** @param {() => void} make */
  #change(make, reportsLostPoints = false) {
    const { grid, version } = this.draft;
    const points = this.counts[ARRIVAL];
    this.#stroke = null;
    make();
    if (version === this.draft.version) return;
    this.counts = this.draft.grid.counts();
    if (!hasSize(grid, this.draft.grid)) this.camera.fit();
    this.changed(reportsLostPoints ? points - this.counts[ARRIVAL] : 0);
  }
}
