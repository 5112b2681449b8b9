// Joins the editor to the buttons and keys of the page.

import { clamp } from "./camera.js";
import { draw } from "./drawing.js";
import { BRUSH_SIZES, Editor } from "./editor.js";
import { Gestures } from "./gestures.js";
import { ARRIVAL, LAND, MOUNTAIN, START, element } from "./page.js";

const ZOOM_STEP = 1.5;
const PAN_STEP = 64;
const NOTICE_MS = 5000;
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

const canvas = element("map", HTMLCanvasElement);
const sizeSlider = element("size", HTMLInputElement);
const resizing = element("resizing", HTMLDialogElement);
const sides = ["width", "height"].map((id) => element(id, HTMLInputElement));
const buttons = [...document.querySelectorAll("button")];
const editor = new Editor(canvas, redrawSoon);
const { camera, draft } = editor;
let [nextFrame, noticeTimer] = [0, 0];

/** By the id of their button, which names their keys.
 * @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo: () => editor.undo(),
  redo: () => editor.redo(),
  resize: askForSize,
  copy,
  save,
  help: () => element("helping", HTMLDialogElement).showModal(),
  "zoom-in": () => camera.magnify(ZOOM_STEP),
  "zoom-out": () => camera.magnify(1 / ZOOM_STEP),
  fit: () => camera.fit(),
  cancel: () => resizing.close(),
};

/** @param {HTMLButtonElement} button */
function press({ id, dataset: { tool, paint } }) {
  if (tool) editor.tool = tool;
  else if (paint) editor.paint = Number(paint);
  else ACTIONS[id]?.();
  if (paint && editor.tool === "pan") editor.tool = "brush";
}

/** Says whether the key meant anything.
 * @param {KeyboardEvent} event */
function pressKey(event) {
  const key = event.key.toLowerCase();
  // AltGr, which some keyboards need for brackets, comes as Ctrl and Alt.
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  const chord = isCommand ? `ctrl+${event.shiftKey ? "shift+" : ""}${key}` : key;
  const button = buttons.find(({ dataset }) => dataset.keys?.split(" ").includes(chord));
  if (button) press(button);
  else if (chord === "[" || chord === "]") chooseSize(editor.sizeIndex + (chord === "[" ? -1 : 1));
  else if (chord in ARROWS && event.target !== sizeSlider && !event.altKey)
    steer(ARROWS[chord], event.shiftKey);
  else if (["enter", " "].includes(chord) && !(event.target instanceof HTMLButtonElement))
    editor.paintAtCursor();
  else return false;
  return true;
}

/** @param {number[]} way @param {boolean} paints */
function steer([right, down], paints) {
  canvas.focus();
  if (editor.tool === "pan") return camera.pan(-right * PAN_STEP, -down * PAN_STEP);
  editor.moveCursor(right, down);
  if (paints) editor.paintAtCursor();
}

/** @param {number} index */
function chooseSize(index) {
  editor.sizeIndex = clamp(index, 0, BRUSH_SIZES.length - 1);
}

function askForSize() {
  sides[0].valueAsNumber = draft.grid.width;
  sides[1].valueAsNumber = draft.grid.height;
  resizing.showModal();
  sides[0].select();
}

function save() {
  const link = document.createElement("a");
  link.download = `${START.name || "island"}.txt`;
  link.href = URL.createObjectURL(new Blob([draft.grid.text()], { type: "text/plain" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  draft.markSaved();
  notify(`Downloading ${link.download}`);
}

async function copy() {
  try {
    await navigator.clipboard.writeText(draft.grid.text());
    notify("Copied the map as text");
  } catch {
    notify("The browser refused to copy. Use Save instead.");
  }
}

/** @param {string} message */
function notify(message) {
  write("notice", message);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write("notice", ""), NOTICE_MS);
}

/** @param {string} id @param {string} text */
function write(id, text) {
  element(id, HTMLElement).textContent = text;
}

function redrawSoon() {
  showTools();
  showStatus();
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(redrawMap);
}

function redrawMap() {
  draw(camera, editor.tool === "pan" ? null : editor.cursor, editor.brushSize);
}

function showTools() {
  for (const button of buttons) {
    const { tool, paint } = button.dataset;
    const isChosen = tool === editor.tool || Number(paint) === editor.paint;
    if (tool || paint) button.setAttribute("aria-pressed", String(isChosen));
  }
  element("undo", HTMLButtonElement).disabled = draft.past.length === 0;
  element("redo", HTMLButtonElement).disabled = draft.future.length === 0;
  canvas.classList.toggle("panning", editor.tool === "pan");
  sizeSlider.valueAsNumber = editor.sizeIndex;
  write("size-shown", String(BRUSH_SIZES[editor.sizeIndex]));
}

function showStatus() {
  const [{ counts, cursor }, { grid }] = [editor, draft];
  const [land, mountain] = [counts[LAND] + counts[ARRIVAL], counts[MOUNTAIN]].map((cells) =>
    cells.toLocaleString("en"),
  );
  const points = `${counts[ARRIVAL]} arrival point${counts[ARRIVAL] === 1 ? "" : "s"}`;
  write("counts", `${land} land · ${mountain} mountain · ${points}`);
  write("dimensions", `${grid.width} × ${grid.height}`);
  write("cell", cursor && grid.contains(cursor.x, cursor.y) ? `${cursor.x},${cursor.y}` : "");
  element("unsaved", HTMLElement).hidden = draft.isSaved;
  element("invitation", HTMLElement).hidden = land !== "0" || !draft.isSaved;
  document.title = `${draft.isSaved ? "" : "• "}${START.name} – Explorandum map editor`;
}

function listen() {
  new Gestures(editor);
  for (const button of buttons) button.onclick = editor.redrawing(() => press(button));
  sizeSlider.oninput = editor.redrawing(() => chooseSize(sizeSlider.valueAsNumber));
  resizing.onsubmit = editor.redrawing(() => {
    const anchor = Number(element("anchor", HTMLSelectElement).value);
    editor.resize(sides[0].valueAsNumber, sides[1].valueAsNumber, anchor);
  });
  window.onkeydown = editor.redrawing((event) => {
    if (!document.querySelector("dialog[open]") && pressKey(event)) event.preventDefault();
  });
  window.addEventListener("beforeunload", (event) => draft.isSaved || event.preventDefault());
  new ResizeObserver(() => {
    if (camera.isFitted) camera.fit();
    redrawMap();
  }).observe(canvas);
}

write("name", START.name);
START.colours.forEach((colour, code) => document.body.style.setProperty(`--paint-${code}`, colour));
sides.forEach((side) => (side.max = String(START.maxSide)));
write("max-side", String(START.maxSide));
sizeSlider.max = String(BRUSH_SIZES.length - 1);
listen();
camera.fit();
redrawSoon();
