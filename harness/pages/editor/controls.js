// Connects the editor to the buttons and keys of the page.

import { clamp } from "./camera.js";
import { draw } from "./drawing.js";
import { BRUSH_SIZES, Editor } from "./editor.js";
import { Files, NO_DRAFT } from "./files.js";
import { Gestures } from "./gestures.js";
import { ARRIVAL, START, element, write } from "./page.js";
import { notify, showStatus, showTools } from "./status.js";

const ZOOM_STEP = 1.5;
const PAN_STEP = 64;
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

const canvas = element("map", HTMLCanvasElement);
const sizeSlider = element("size", HTMLInputElement);
const resizing = element("resizing", HTMLDialogElement);
const sides = ["width", "height"].map((id) => element(id, HTMLInputElement));
const buttons = [...document.querySelectorAll("button")];
const editor = new Editor(canvas, redrawSoon, noteChange);
const files = new Files(editor);
const { camera, draft } = editor;
let nextFrame = 0;

/** By the id of their button, which names their keys.
 * @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo: () => editor.undo(),
  redo: () => editor.redo(),
  resize: askForSize,
  copy: () => files.copy(),
  save: () => files.save(),
  drafts: () => files.listDrafts(),
  "open-file": () => files.open(NO_DRAFT),
  overwrite: () => files.overwrite(),
  reload: () => files.loadTheirs(),
  help: () => element("helping", HTMLDialogElement).showModal(),
  "zoom-in": () => camera.magnify(ZOOM_STEP),
  "zoom-out": () => camera.magnify(1 / ZOOM_STEP),
  fit: () => camera.fit(),
  cancel: () => resizing.close(),
};

/** @param {HTMLButtonElement} button */
function press({ id, dataset: { tool, paint } }) {
  if (Number(paint) === ARRIVAL && !START.canMarkArrivalPoints)
    notify("The octile format has no arrival points. Convert the map to text with `map convert`.");
  else if (tool) editor.tool = tool;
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
  const isOnMap = event.target === canvas;
  const usesArrows = event.target === sizeSlider || event.target === element("findings", HTMLElement);
  const button = buttons.find(({ dataset }) => dataset.keys?.split(" ").includes(chord));
  // So that the next Enter paints, and does not press whatever was clicked last.
  if (button && !isCommand) canvas.focus();
  if (button) press(button);
  else if (chord === "[" || chord === "]") chooseSize(editor.sizeIndex + (chord === "[" ? -1 : 1));
  else if (Object.hasOwn(ARROWS, chord) && !usesArrows && !event.altKey)
    steer(ARROWS[chord], event.shiftKey && isOnMap);
  // A held key may have begun in a dialog, which hands the focus to the map as it closes.
  else if (["enter", " "].includes(chord) && isOnMap) event.repeat || editor.paintAtCursor();
  else return false;
  if (document.activeElement === canvas) editor.showCursor();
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

/** @param {number} lostPoints */
function noteChange(lostPoints) {
  // An earlier notice is about an earlier state of the map.
  notify("");
  if (lostPoints === 1) notify("That removed an arrival point. Undo brings it back.");
  if (lostPoints > 1) notify(`That removed ${lostPoints} arrival points. Undo brings them back.`);
  files.noteChange();
}

function redrawSoon() {
  showTools(editor);
  showStatus(editor, files.hasSaved);
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(redrawMap);
}

function redrawMap() {
  draw(editor);
}

function listen() {
  new Gestures(editor);
  for (const button of buttons) button.onclick = editor.redrawing(() => press(button));
  sizeSlider.oninput = editor.redrawing(() => chooseSize(sizeSlider.valueAsNumber));
  resizing.onsubmit = editor.redrawing(() => {
    const anchor = Number(element("anchor", HTMLSelectElement).value);
    editor.resize(sides[0].valueAsNumber, sides[1].valueAsNumber, anchor);
  });
  resizing.onclose = () => canvas.focus();
  canvas.onfocus = editor.redrawing(() => canvas.matches(":focus-visible") && editor.showCursor());
  window.onkeydown = editor.redrawing((event) => {
    if (!document.querySelector("dialog[open]") && pressKey(event)) event.preventDefault();
  });
  window.addEventListener("beforeunload", (event) => files.prepareToLeave() || event.preventDefault());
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
files.start();
redrawSoon();
