// Small helpers for the document. Text only ever goes in as text.

/** @typedef {[number, number, number]} Rgb */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that a selection in it lasts.
 * @param {HTMLElement} target @param {string} text */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {Rgb} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;

const GROUPING = new Intl.NumberFormat("en");

/** @param {number} number */
export const grouped = (number) => GROUPING.format(number);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {{letter: string, colour: Rgb, ink: Rgb}} player */
export function badge({ letter, colour, ink }) {
  const made = make("span", "badge", letter);
  Object.assign(made.style, { background: css(colour), color: css(ink) });
  return made;
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser cannot draw");
  return pen;
}

/** Gives a canvas the screen's resolution, and a pen that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function sharpPen(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio) || 1);
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = penOf(canvas);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return pen;
}
