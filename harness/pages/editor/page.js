// What the harness put in the page.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id @param {string} text */
export function write(id, text) {
  element(id, HTMLElement).textContent = text;
}

/**
 * A map, with the digest of the file that it was painted on and how far that file's cells have moved.
 * Only the command reads `original`.
 * @typedef {{cells: string, version: string, shift: number[], original: unknown}} Painting
 */

/**
 * `draft` names the draft that `painting` is, or is empty if it is the file. `drafts` counts them all.
 * `problem` says why the file does not load. `symbols` and `colours` are indexed by a cell's code.
 * @type {{name: string, painting: Painting, draft: string, drafts: number, problem: string | null,
 *   canMarkArrivalPoints: boolean, maxSide: number, symbols: string, colours: string[]}}
 */
export const START = JSON.parse(element("start", HTMLScriptElement).text);

export const [WATER, LAND, MOUNTAIN, ARRIVAL] = [0, 1, 2, 3];
