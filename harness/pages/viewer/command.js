// The commands that the page offers, and copying them.

import { make, part, write } from "./dom.js";

/** Fills the element `id`, and resets its button `copy-<id>`.
 * @param {string} id @param {string} start @param {string[]} options */
export function showCommand(id, start, options) {
  // A span each, or a line could break between the dashes and the word.
  const words = options.flatMap((option) => [" ", make("span", "", option)]);
  part(id).replaceChildren(`explorandum ${start}`, ...words);
  write(part(`copy-${id}`), "Copy");
}

/** @param {string} id */
export async function copyCommand(id) {
  const [command, button] = [part(id), part(`copy-${id}`)];
  if (!command.checkVisibility()) return;
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    write(button, "Copied");
  } catch {
    // A page from plain HTTP has no clipboard, so the reader is left to copy it.
    getSelection()?.selectAllChildren(command);
    write(button, "Selected");
  }
}
