// Mouse and touch on the island: drag to pan, scroll or pinch to zoom, click to inspect.

import { clamp, part } from "./dom.js";

/** @import { Session } from "./session.js" */
/** @typedef {{left: number, top: number}} Pixel */

/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 6;

/** @param {MouseEvent} event @returns {Pixel} */
const pixelOf = (event) => ({ left: event.offsetX, top: event.offsetY });

/** @param {Pixel} one @param {Pixel} other */
const gapBetween = (one, other) => Math.hypot(one.left - other.left, one.top - other.top);

/** @param {Session} session */
export function listenToPointer(session) {
  const { camera } = session;
  const canvas = part("island");
  /** @type {Map<number, Pixel>} */
  const pressed = new Map();
  let isClick = false;

  session.on(canvas, "pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    isClick = pressed.size === 1;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!from || (isClick && gapBetween(from, to) < CLICK_SLACK)) return;
    isClick = false;
    const pivot = [...pressed.values()].find((pixel) => pixel !== from);
    camera.pan((to.left - from.left) / pressed.size, (to.top - from.top) / pressed.size);
    if (pivot) {
      const factor = (gapBetween(to, pivot) || 1) / (gapBetween(from, pivot) || 1);
      camera.zoom(factor, (to.left + pivot.left) / 2, (to.top + pivot.top) / 2);
    }
    pressed.set(event.pointerId, to);
    session.repaint();
  });
  session.on(canvas, "pointerup", (event) => {
    if (!pressed.delete(event.pointerId) || !isClick) return;
    session.inspect(camera.mapX(event.offsetX), camera.mapY(event.offsetY));
    // On a phone it may open below the screen.
    session.scrollTo("inspector", "nearest");
  });
  // With the focus, the island would take the arrow keys from the clock.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  session.on(canvas, "pointercancel", (event) => pressed.delete(event.pointerId));
  session.on(canvas, "wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(2 ** clamp(-pixels / 300, -1, 1), event.offsetX, event.offsetY);
  });
}
