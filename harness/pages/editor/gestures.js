import { WATER } from "./page.js";

/** @import { Point } from "./camera.js" */
/** @import { Editor } from "./editor.js" */

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** Turns a mouse, a pen and fingers into strokes, pans and zooms. */
export class Gestures {
  /** @type {Map<number, Point>} */ #pressed = new Map();
  #isPanning = false;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const { canvas } = editor.camera;
    canvas.onpointerdown = editor.redrawing((event) => this.#press(event));
    canvas.onpointermove = editor.redrawing((event) => this.#move(event));
    canvas.onpointerup = canvas.onpointercancel = editor.redrawing((event) => this.#release(event));
    canvas.onpointerleave = editor.redrawing(() => (editor.cursor = null));
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener(
      "wheel",
      editor.redrawing((event) => this.#wheel(event)),
      { passive: false },
    );
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { editor } = this;
    editor.camera.canvas.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, pointOf(event));
    this.#isPanning =
      editor.tool === "pan" || event.button === MIDDLE_BUTTON || this.#pressed.size > 1;
    editor.cursor = editor.camera.cellAt(pointOf(event));
    // The first finger of a pinch did not mean to paint.
    if (this.#isPanning) editor.abandonStroke();
    else editor.beginStroke(editor.cursor, event.button === RIGHT_BUTTON ? WATER : editor.paint);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { editor } = this;
    const [from, to] = [this.#pressed.get(event.pointerId), pointOf(event)];
    if (from) this.#pressed.set(event.pointerId, to);
    const other = [...this.#pressed.values()].find((point) => point !== to);
    if (from && other) this.#pinch(other, from, to);
    else if (from && this.#isPanning) editor.camera.pan(to.x - from.x, to.y - from.y);
    editor.cursor = editor.camera.cellAt(to);
    if (from) editor.extendStroke(editor.cursor);
  }

  /** @param {Point} still @param {Point} from @param {Point} to */
  #pinch(still, from, to) {
    const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - still.x, y - still.y) || 1);
    this.editor.camera.magnify(after / before, {
      x: (still.x + from.x) / 2,
      y: (still.y + from.y) / 2,
    });
    this.editor.camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pressed.delete(event.pointerId);
    if (event.type === "pointercancel") this.editor.abandonStroke();
    else this.editor.endStroke();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad comes as small turns with Ctrl held.
    this.editor.camera.magnify(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), pointOf(event));
  }
}

/** @param {MouseEvent} event @returns {Point} */
function pointOf(event) {
  return { x: event.offsetX, y: event.offsetY };
}
