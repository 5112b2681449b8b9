// The keyboard, and the buttons that do the same as a key.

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
  "close-inspector": "escape",
  "show-help": "?",
};

/** @param {Session} session @returns {Record<string, (event: {shiftKey: boolean}) => unknown>} */
function commandsFor(session) {
  const { camera, game } = session;
  return {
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
    w: () => camera.pan(0, PAN_PIXELS),
    a: () => camera.pan(PAN_PIXELS, 0),
    s: () => camera.pan(0, -PAN_PIXELS),
    d: () => camera.pan(-PAN_PIXELS, 0),
    f: () => session.showFog((session.fog?.player.seat ?? -1) + 1),
    t: () => (session.trails = TRAILS[(TRAILS.indexOf(session.trails) + 1) % TRAILS.length]),
    i: () => session.inspect(camera.x, camera.y),
    escape: () => (session.inspected ? (session.inspected = null) : session.showFog(-1)),
    "?": () => find("help", HTMLDialogElement).showModal(),
  };
}

/** @param {KeyboardEvent} event */
function isForTheBrowser({ altKey, ctrlKey, metaKey, key, target }) {
  const pressesControl =
    key === " " && target instanceof Element && target.matches("button, select");
  return altKey || ctrlKey || metaKey || pressesControl || find("help", HTMLDialogElement).open;
}

/** @param {Session} session */
export function listenToKeys(session) {
  const commands = commandsFor(session);
  session.on(window, "keydown", (event) => {
    const command = commands[event.key.toLowerCase()];
    if (!command || isForTheBrowser(event)) return;
    event.preventDefault();
    command(event);
  });
  for (const [id, key] of Object.entries(KEY_OF_BUTTON)) {
    session.on(part(id), "click", commands[key]);
  }
  // A button that the mouse has pressed gives up the focus, so that Space still plays.
  window.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
}
