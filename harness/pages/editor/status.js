// What the page says about the map and the tools.

import { BRUSH_SIZES } from "./editor.js";
import { ARRIVAL, LAND, MOUNTAIN, START, element, write } from "./page.js";

/** @import { Editor } from "./editor.js" */

const NOTICE_MS = 8000;
let noticeTimer = 0;

/** @param {string} message */
export function notify(message) {
  write("notice", message);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write("notice", ""), NOTICE_MS);
}

/** @param {string[]} findings */
export function showFindings(findings) {
  const items = findings.map((finding) =>
    Object.assign(document.createElement("li"), { textContent: finding }),
  );
  element("findings", HTMLElement).replaceChildren(...(items.length ? items : ["No findings."]));
}

/** @param {{name: string, time: number}[]} drafts @param {string} shown
 * @param {Record<string, (name: string) => unknown>} actions By the label of their button. */
export function showDrafts(drafts, shown, actions) {
  const items = drafts.map(({ name, time }) => {
    const item = document.createElement("li");
    item.append(`${new Date(time).toLocaleString()}${name === shown ? " (this one)" : ""}`);
    for (const [textContent, act] of Object.entries(actions))
      item.append(Object.assign(document.createElement("button"), { textContent, onclick: () => act(name) }));
    return item;
  });
  element("draft-list", HTMLElement).replaceChildren(...(items.length ? items : ["No drafts."]));
  element("choosing", HTMLDialogElement).showModal();
}

/** @param {Editor} editor */
export function showTools({ tool, paint, draft, camera, sizeIndex }) {
  for (const button of document.querySelectorAll("button")) {
    const { dataset } = button;
    const isChosen = dataset.tool === tool || Number(dataset.paint) === paint;
    if (dataset.tool || dataset.paint) button.ariaPressed = String(isChosen);
  }
  // A button that was really disabled would hand its focus, and the next Enter, to the map.
  element("undo", HTMLElement).ariaDisabled = String(draft.past.length === 0);
  element("redo", HTMLElement).ariaDisabled = String(draft.future.length === 0);
  camera.canvas.classList.toggle("panning", tool === "pan");
  element("size", HTMLInputElement).valueAsNumber = sizeIndex;
  write("size-shown", String(BRUSH_SIZES[sizeIndex]));
}

/** @param {Editor} editor @param {boolean} hasSaved */
export function showStatus({ counts, cursor, draft: { grid, isSaved } }, hasSaved) {
  const [land, mountain] = [counts[LAND] + counts[ARRIVAL], counts[MOUNTAIN]].map((cells) =>
    cells.toLocaleString("en"),
  );
  const points = `${counts[ARRIVAL]} arrival point${counts[ARRIVAL] === 1 ? "" : "s"}`;
  write("counts", `${land} land · ${mountain} mountain · ${points}`);
  write("dimensions", `${grid.width} × ${grid.height}`);
  write("cell", cursor && grid.contains(cursor.x, cursor.y) ? `${cursor.x},${cursor.y}` : "");
  element("unsaved", HTMLElement).hidden = isSaved;
  element("saved", HTMLElement).hidden = !isSaved || !hasSaved;
  element("invitation", HTMLElement).hidden = land !== "0" || !isSaved;
  document.title = `${isSaved ? "" : "• "}${START.name} – Explorandum map editor`;
}
