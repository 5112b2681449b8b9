// The keyboard, and the buttons that do the same as a key.

import { copyCommand } from "./command.js";
import { find, part } from "./dom.js";
import { TRAILS } from "./session.js";

/** @import { Session } from "./session.js" */

const PAN_PIXELS = 80;
const ZOOM_FACTOR = 1.5;
const KEY_OF_BUTTON = {
  play: " ",
  back: "arrowleft",
  forward: "arrowright",
  first: "home",
  last: "end",
  "zoom-in": "+",
  "zoom-out": "-",
  fit: "0",
  lost: "l",
  "close-inspector": "escape",
  "show-help": "?",
};

/** @param {Session} session @returns {Record<string, (event: {shiftKey: boolean}) => unknown>} */
function commandsFor(session) {
  const { camera, game } = session;
  /** @param {number} east @param {number} south */
  const cursor = (east, south) => (/** @type {{shiftKey: boolean}} */ { shiftKey }) => {
    const cells = shiftKey ? 10 : 1;
    session.moveCursor(cells * east, cells * south);
  };
  /** @param {number} east @param {number} south */
  const cursorOrPan = (east, south) => (/** @type {{shiftKey: boolean}} */ event) => {
    if (session.inspected) cursor(east, south)(event);
    else camera.pan(-east * PAN_PIXELS, -south * PAN_PIXELS);
  };
  return {
    "island arrowup": cursor(0, -1),
    "island arrowleft": cursor(-1, 0),
    "island arrowdown": cursor(0, 1),
    "island arrowright": cursor(1, 0),
    "island enter": cursor(0, 0),
    " ": () => session.togglePlay(),
    arrowleft: ({ shiftKey }) => session.goTo(session.frame - (shiftKey ? 10 : 1)),
    arrowright: ({ shiftKey }) => session.goTo(session.frame + (shiftKey ? 10 : 1)),
    home: () => session.goTo(0),
    end: () => session.goTo(game.lastFrame),
    "[": () => session.changeSpeed(-1),
    "]": () => session.changeSpeed(1),
    "+": () => camera.zoom(ZOOM_FACTOR),
    "=": () => camera.zoom(ZOOM_FACTOR),
    "-": () => camera.zoom(1 / ZOOM_FACTOR),
    0: () => camera.fit(),
    w: cursorOrPan(0, -1),
    a: cursorOrPan(-1, 0),
    s: cursorOrPan(0, 1),
    d: cursorOrPan(1, 0),
    f: () => session.showFog((session.fog?.player.seat ?? -1) + 1),
    t: () => (session.trails = TRAILS[(TRAILS.indexOf(session.trails) + 1) % TRAILS.length]),
    l: () => session.toggleLosses(),
    i: () => {
      session.inspect(camera.x, camera.y);
      part("island").focus();
    },
    c: () => copyCommand(session.inspected ? "plan" : "rerun"),
    escape: () => {
      if (session.inspected) session.inspected = null;
      else if (session.selected) session.selected = null;
      else session.showFog(-1);
      part("island").blur();
    },
    "?": () => find("help", HTMLDialogElement).showModal(),
  };
}

/** @param {KeyboardEvent} event */
function isForTheBrowser({ altKey, ctrlKey, metaKey, key, target }) {
  // A menu has a use for arrows and letters too.
  const controls = key === " " ? "button, select" : "select";
  const isForControl = key !== "Escape" && target instanceof Element && target.matches(controls);
  return altKey || ctrlKey || metaKey || isForControl || find("help", HTMLDialogElement).open;
}

/** @param {Session} session */
export function listenToKeys(session) {
  const commands = commandsFor(session);
  session.on(window, "keydown", (event) => {
    const key = event.key.toLowerCase();
    const command = (event.target === part("island") && commands[`island ${key}`]) || commands[key];
    if (!command || isForTheBrowser(event)) return;
    event.preventDefault();
    command(event);
  });
  for (const [id, key] of Object.entries(KEY_OF_BUTTON)) {
    session.on(part(id), "click", commands[key]);
  }
  session.on(part("close-finding"), "click", () => (session.selected = null));
  session.on(part("copy-plan"), "click", () => copyCommand("plan"));
  session.on(part("copy-rerun"), "click", () => copyCommand("rerun"));
  // A button that the mouse has pressed gives up the focus, so that Space still plays.
  window.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
  // So does a menu that the mouse has changed.
  let isPointing = false;
  window.addEventListener("pointerdown", () => (isPointing = true));
  window.addEventListener("keydown", () => (isPointing = false));
  window.addEventListener("change", ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) target.blur();
  });
}
