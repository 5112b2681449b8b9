// Opens a game in the viewer, and reads the page.

/* global document, innerHeight, innerWidth, location, requestAnimationFrame -- in the page */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { testDir, open } from "./support.mjs";

export const LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff_Jr_W";
export const GAME = "frontier coast flood --map passes --range 4.5 --hours 603 --seed 5".split(" ");

const TOUCH = { hasTouch: true, isMobile: true };
export const UPRIGHT = { width: 320, height: 568, ...TOUCH };
export const SIDEWAYS = { width: 640, height: 360, ...TOUCH };
export const SMALL_SIDEWAYS = { width: 568, height: 320, ...TOUCH };

export const crowd = (players) => [...Array(players).fill("random"), "--hours", 2000, "--seed", 1];

/** Whether all of it is on the screen, and nothing lies over it. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    const points = [[left + 3, middle], [right - 3, middle], [(left + right) / 2, bottom - 3]];
    const isOnScreen = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
    const isUncovered = points.every((point) => element.contains(document.elementFromPoint(...point)));
    return isOnScreen && isUncovered && element.scrollWidth <= Math.ceil(right - left) + 1;
  });

/** Writes the page of `game.replay` again, with room for a share of the data in `game.html`. */
export function thinned({ path, run }, share = 0.65) {
  const html = readFileSync(path("game.html"), "latin1");
  const limit = html.length - html.match(/id="data".*/)[0].length * (1 - share);
  run("view", "game.replay", "-o", "thin.html", "--no-open", "--max-mb", limit / 1e6);
  return path("thin.html");
}

/** The page of a game in a tournament's site. */
export function siteGame({ path, run }, bots, ...settings) {
  const entry = ([name, command]) => `[[entrant]]\nname = "${name}"\ncommand = "${command}"\n`;
  writeFileSync(path("roster.toml"), Object.entries(bots).map(entry).join(""));
  run("tournament", "--roster", "roster.toml", ...settings, "--rounds", 1, "--seed", 1, "--out", "t");
  run("standings", "t", "--site", "site");
  return path("site/games/0.html");
}

/** Plays a game and opens its page. The test fails on any console error or request. */
export async function viewed(t, game = GAME, { folder = testDir(t), ...options } = {}) {
  folder.run("play", ...game, "--replay", "game.replay", "--view", "--no-open");
  return { ...folder, page: await opened(t, folder.path("game.html"), options) };
}

export async function opened(t, file, options) {
  const { page, problems } = await open(t, file, { fragment: "#hour=0", ...options });
  t.after(() => assert.deepEqual(problems, []));
  await page.waitForSelector("body:not([aria-busy])");
  return page;
}

export const painted = (page) => page.evaluate(() => new Promise(requestAnimationFrame).then(() => {}));

export async function go(page, fragment) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        if (location.hash === hash) resolve();
        globalThis.addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = hash;
      }),
    fragment,
  );
  await painted(page);
}

export async function texts(page, selector) {
  await painted(page);
  return page.locator(selector).allTextContents();
}

export const hourShown = async (page) => Number((await texts(page, "#hour"))[0].replaceAll(",", ""));
export const fragmentMatches = (page, pattern) => page.waitForURL((url) => pattern.test(url.hash));

export async function facts(page) {
  const [labels, values] = [await texts(page, "#facts dt"), await texts(page, "#facts dd")];
  return Object.fromEntries(labels.map((label, index) => [label, values[index]]));
}

/** The middle of the screen and the pixels for a cell. A zoom by nothing puts them in the address. */
export async function cameraOf(page) {
  await page.dispatchEvent("#island", "wheel", { deltaY: 0 });
  await fragmentMatches(page, /&at=/);
  await painted(page);
  return page.url().match(/&at=([^&]+)/)[1].split(",").map(Number);
}

/** The colour of a corner of each cell, where no letter or outline lies. */
export const cornerColours = (page, cells, [centreX, centreY, scale]) =>
  page.evaluate(
    ([cells, centreX, centreY, scale]) => {
      const canvas = document.getElementById("island");
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
      return cells.map(([x, y]) => {
        const left = Math.round((x + 0.2 - centreX) * scale + width / 2);
        const top = Math.round((y + 0.2 - centreY) * scale + height / 2);
        return [...data.subarray(4 * (top * width + left)).subarray(0, 3)];
      });
    },
    [cells, centreX, centreY, scale],
  );
