// Selecting a finding: its hour, its trails, its words and its command.

/* global document -- in the page */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { testDir } from "./support.mjs";
import { GAME, LONG_NAME, SMALL_SIDEWAYS, UPRIGHT, cameraOf, cornerColours } from "./viewing.mjs";
import { crowd, fragmentMatches, go, hourShown, isInView, opened } from "./viewing.mjs";
import { painted, siteGame, texts, thinned, viewed } from "./viewing.mjs";

const STRETCH = "255,251,224";
/** With this many screen pixels to one of CSS, the middle of the thinnest line has its pure colour. */
const DENSITY = 2;
const isAboutTheEnd = ({ kind }) => ["unclaimed", "chief_rival"].includes(kind);

/** Everyone's findings, each with its `seat` and its `rank` in that seat's list. */
const findingsOf = (run) =>
  JSON.parse(run("review", "game.replay", "--json")).players.flatMap(({ findings }, seat) =>
    findings.map((finding, rank) => ({ ...finding, seat, rank })),
  );

async function select(page, { seat, rank }) {
  await go(page, `#hour=0&fog=${seat}&trails=none`);
  await page.locator(".finding:visible").nth(rank).click();
  await painted(page);
  await painted(page);
}

/** Whether each line of it is on the screen, with nothing over it. */
const isReadable = (locator) =>
  locator.evaluate((element) => {
    const isShown = ({ x, y, width, height }) =>
      document.elementFromPoint(x + width / 2, y + height / 2) === element;
    return element.checkVisibility() && [...element.getClientRects()].every(isShown);
  });

/** The edge of a line is blended with what lies under it. */
const isNear = (colour, wanted) =>
  colour.split(",").every((value, channel) => Math.abs(value - wanted.split(",")[channel]) <= 30);

/** The cells of an exported path, from one hour to another. */
function between(path, from, to) {
  const first = path.findLastIndex(([hour]) => hour <= from);
  return path.slice(first).filter(([hour]) => hour <= to).map(([, x, y]) => [x, y]);
}

/** Checks the colour in the middle of each cell of the trails, and returns how many it checked. */
async function assertTrails(page, players, { hours: [from, to], place, rival, seat, text }) {
  const hour = await hourShown(page);
  const camera = await cameraOf(page);
  const sharp = [camera[0], camera[1], DENSITY * camera[2]];
  const coloursOf = async (cells) =>
    (await cornerColours(page, cells.map(([x, y]) => [x + 0.3, y + 0.3]), sharp)).map(String);
  const { width, height } = await page.locator("#island").boundingBox();
  const isOnScreen = ([x, y]) =>
    Math.abs(x + 0.5 - camera[0]) * camera[2] < width / 2 - 2 &&
    Math.abs(y + 0.5 - camera[1]) * camera[2] < height / 2 - 2;
  // Explorers, their rings and the inspector's cursor lie over the trails.
  const figures = players.flatMap(({ path, start }) => [start, ...between(path, hour, hour)]);
  figures.push(place);
  const isBare = ([x, y]) => figures.every((cell) => Math.hypot(x - cell[0], y - cell[1]) > 1.5);

  const stretch = between(players[seat].path, from, to);
  assert.ok(stretch.every(isOnScreen), text);
  const rivals = rival === null ? [] : between(players[rival].path, 0, to).filter(isOnScreen);
  const badge = await page.getAttribute(`#seat-${rival ?? seat} .badge`, "style");
  const expected = new Map(between(players[seat].path, 0, Infinity).map((cell) => [`${cell}`, null]));
  for (const cell of stretch) expected.set(`${cell}`, STRETCH);
  for (const cell of rivals) expected.set(`${cell}`, badge.match(/\d+/g).slice(0, 3).join());
  const cells = [...expected.keys()].map((key) => key.split(",").map(Number)).filter(isOnScreen).filter(isBare);
  for (const [index, colour] of (await coloursOf(cells)).entries()) {
    const wanted = expected.get(`${cells[index]}`);
    assert.ok(wanted ? isNear(colour, wanted) : colour !== STRETCH, `${cells[index]} is ${colour}: ${text}`);
  }
  return { stretch: stretch.filter(isBare).length, rivals: rivals.filter(isBare).length };
}

for (const kind of ["whole", "thinned"]) {
  test(`on a ${kind} page, each finding leads to its hour and marks its trails`, async (t) => {
    const folder = testDir(t);
    folder.run("play", ...GAME, "--replay", "game.replay", "--view", "--no-open");
    const file = kind === "whole" ? folder.path("game.html") : thinned(folder);
    const page = await opened(t, file, { height: 1100, deviceScaleFactor: DENSITY });
    assert.equal(await page.isVisible("#notice"), kind === "thinned");
    const { players } = JSON.parse(folder.run("replay", "export", "game.replay"));
    const checked = [];
    for (const finding of findingsOf(folder.run)) {
      await select(page, finding);
      assert.equal(await hourShown(page), isAboutTheEnd(finding) ? 603 : finding.hours[0]);
      assert.deepEqual(await texts(page, "#finding-text"), [finding.text]);
      checked.push(await assertTrails(page, players, finding));
    }
    assert.ok(checked.some(({ stretch }) => stretch > 5) && checked.some(({ rivals }) => rivals > 5));
  });
}

test("a page with no room for the findings' hours shows the next hour that it keeps", async (t) => {
  const folder = await viewed(t);
  const page = await opened(t, thinned(folder, 0.45));
  const step = Number((await page.innerText("#notice")).match(/\d+/)[0]);
  for (const finding of findingsOf(folder.run).filter((each) => !isAboutTheEnd(each))) {
    await select(page, finding);
    const late = (await hourShown(page)) - finding.hours[0];
    assert.ok(late >= 0 && late < step, finding.text);
  }
});

test("on a page that keeps one hour in 100, a crash is shown at its hour", async (t) => {
  const folder = testDir(t);
  const bot = "read l; echo ready; for i in $(seq 137); do read l; echo move WAIT; done; exit 3";
  writeFileSync(folder.path("bot.sh"), bot);
  const { page, run } = await viewed(t, ["bot.sh", "--hours", 10_000_000], { folder });
  assert.match(await page.innerText("#notice"), /one hour in 100\b/);
  await select(page, findingsOf(run).find(({ kind }) => kind === "failed"));
  assert.equal(await hourShown(page), 137);
  assert.deepEqual(await texts(page, ".status"), ["crashed at hour 137"]);
});

test("the list has everyone's first finding, or all of one explorer's", async (t) => {
  const { page, run } = await viewed(t);
  const said = (test) => findingsOf(run).filter(test).map(({ text }) => text);
  const shown = () => texts(page, ".finding:visible > :nth-child(2)");
  assert.deepEqual(await shown(), said(({ rank }) => rank === 0));
  await page.locator(".finding:visible").nth(1).click();
  assert.deepEqual(await shown(), said(({ seat }) => seat === 1));

  await fragmentMatches(page, /&finding=1,0\b/);
  await page.reload();
  await page.waitForSelector("body:not([aria-busy])");
  assert.deepEqual(await texts(page, "#finding-text:visible"), said(({ seat }) => seat === 1).slice(0, 1));
  await page.click("#close-finding");
  assert.deepEqual(await texts(page, "#finding-text:visible"), []);
  await page.locator(".finding:visible").first().click();
  await page.click(".player[data-seat='2']");
  assert.deepEqual(await texts(page, "#finding-text:visible"), []);
  for (const nonsense of ["1,9", "7,0", "0.5,-1"]) {
    await go(page, `#hour=3&finding=${nonsense}`);
    await fragmentMatches(page, /^#hour=3$/);
  }
});

test("a finding's words stay in view, with the map and with the inspector", async (t) => {
  const game = crowd(32).map((word, seat) => (word === "random" ? `${LONG_NAME.slice(2)}${seat}=coast` : word));
  const { path, run } = await viewed(t, game);
  const [longest] = findingsOf(run).sort((one, other) => other.text.length - one.text.length);
  const devices = [{}, { width: 800, height: 500 }, UPRIGHT, SMALL_SIDEWAYS, { ...UPRIGHT, width: 390, height: 844 }];
  for (const device of devices) {
    const page = await opened(t, path("game.html"), device);
    await select(page, longest);
    const words = page.locator("#finding-text");
    assert.ok(await isInView(page.locator("#island")), `the island at ${device.width}`);
    assert.ok(await isReadable(words), `the words at ${device.width}`);
    await page.click("#island");
    await painted(page);
    await painted(page);
    assert.ok(await isInView(page.locator("#cell-name")), `the inspector at ${device.width}`);
    assert.ok(await isReadable(words), `the words and the inspector at ${device.width}`);
  }
});

test("Space plays on from a finding, however it was chosen", async (t) => {
  const { page, run } = await viewed(t);
  const { seat, rank, hours } = findingsOf(run).find((each) => !isAboutTheEnd(each) && each.hours[0] < 500);
  const row = page.locator(".finding:visible").nth(rank);
  for (const choose of [() => row.click(), () => row.press("Enter"), () => row.press(" ")]) {
    await go(page, `#hour=603&fog=${seat}`);
    await choose();
    assert.equal(await hourShown(page), hours[0]);
    await page.keyboard.press(" ");
    await page.waitForSelector(`#hour:not(:text-is('${hours[0]}'))`);
    await page.keyboard.press(" ");
    assert.ok((await hourShown(page)) > hours[0]);
    assert.ok(await page.isVisible("#finding-text"));
  }
});

test("a finding with advice offers to rerun the game, if there is a replay", async (t) => {
  const { page, run } = await viewed(t, GAME, { permissions: ["clipboard-read", "clipboard-write"] });
  for (const finding of findingsOf(run)) {
    await select(page, finding);
    assert.equal(await page.isVisible("#rerun"), finding.advice !== null);
    if (finding.advice === null) continue;
    await page.click("#copy-rerun:text-is('Copy')");
    await page.waitForSelector("#copy-rerun:text('Copied')");
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      `explorandum replay rerun game.replay --seat ${finding.seat} --from ${finding.hours[0]} pioneer`,
    );
  }
  const inSite = await opened(t, siteGame(testDir(t), { Ada: "random", Bo: "random" }, "--map", "haven"));
  await inSite.locator(".finding:visible:has(.quiet)").first().click();
  await inSite.waitForSelector("#finding-advice");
  assert.ok(await inSite.isHidden("#rerun"));
});
