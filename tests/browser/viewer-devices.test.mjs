// The viewer on a narrow phone, on a phone on its side, and by keyboard.

/* global document, getComputedStyle, scrollY -- in the page */

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { testDir } from "./support.mjs";
import { GAME, LONG_NAME, SIDEWAYS, SMALL_SIDEWAYS, UPRIGHT, crowd } from "./viewing.mjs";
import { fragmentMatches, go, hourShown, isInView, opened, painted } from "./viewing.mjs";
import { siteGame, texts, viewed } from "./viewing.mjs";

async function swipe(page, [left, top], [right, down]) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: left, y: top });
  for (let part = 0.1; part < 1.05; part += 0.1) {
    await touch("touchMove", { x: left + part * right, y: top + part * down });
    await painted(page);
  }
  await touch("touchEnd");
}

test("the inspector's command works wherever the replay went", async (t) => {
  const { path, run } = testDir(t);
  mkdirSync(path("games"));
  for (const [options, file] of [[[], "haven-1.html"], [["--replay", "games/one.replay"], "games/one.html"]]) {
    run("play", "coast", "--seed", 1, "--start", "20,15", "--view", "--no-open", ...options);
    const page = await opened(t, path(file), { fragment: "#hour=0&cell=20,15" });
    const [plan] = await texts(page, "#plan");
    assert.equal(JSON.parse(run(...plan.split(" ").slice(1), "--json")).steps, 0);
  }
});

test("on a phone every control is whole, large and off the island", async (t) => {
  const { path } = await viewed(t, crowd(12));
  for (const device of [UPRIGHT, SIDEWAYS, SMALL_SIDEWAYS]) {
    const page = await opened(t, path("game.html"), { fragment: "#hour=1300", ...device });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.width);
    const controls = page.locator(":is(header, nav, footer) :is(button, select), #clock, #island");
    for (const control of await controls.all()) {
      await control.scrollIntoViewIfNeeded();
      const name = await control.getAttribute("id");
      assert.ok(await isInView(control), `${name} at ${device.width}`);
      const { width, height } = await control.boundingBox();
      assert.ok(name === "clock" || Math.min(width, height) >= 44, `${name} is ${width} x ${height}`);
    }
    await page.tap("#show-help");
    assert.ok(await isInView(page.locator("#help h2").first()), `help at ${device.width}`);
  }
});

test("the header fits and the chart is wide, whatever the map and the hours", async (t) => {
  const folder = testDir(t);
  const longMap = `${"W".repeat(120)}.txt`;
  writeFileSync(folder.path(longMap), "S...S\n");
  writeFileSync(folder.path("moves.txt"), "E");
  const generated = "gen:isles,size=100,seed=4";
  const bots = [`${LONG_NAME}=script:moves.txt`, "script:moves.txt"];
  const files = [[generated, 500], [longMap, 10_000_000]].map(([map, hours]) => {
    folder.run("play", ...bots, "--map", map, "--hours", hours, "--replay", `${hours}.replay`, "--view", "--no-open");
    return folder.path(`${hours}.html`);
  });
  const entrants = { [LONG_NAME]: "random", Ada: "coast" };
  files.push(siteGame(folder, entrants, "--map", generated, "--hours", 200));
  const sizes = [[320, 568], [280, 653], [480, 320], [520, 300], [568, 320], [667, 375], [844, 390], [768, 1024]];
  for (const file of files) {
    const page = await opened(t, file, { ...UPRIGHT, fragment: "#hour=10000000&fog=0" });
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      const where = `${file} at ${width} x ${height}`;
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, where);
      const parts = "header > :visible, #notice:visible, :is(nav, footer) :is(button, select), #clock";
      for (const part of await page.locator(`${parts}, #scrubber`).all()) {
        await part.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
        assert.ok(await isInView(part), `${await part.getAttribute("id")} in ${where}`);
      }
      const [scrubber, island] = await Promise.all(["#scrubber", "#island"].map((id) => page.locator(id).boundingBox()));
      assert.ok(scrubber.width >= 200 && scrubber.height >= 44, `the scrubber in ${where}`);
      assert.ok(island.width >= 250 && island.height >= 150, `the island in ${where}`);
    }
  }
});

test("a desktop's zoomed address shows its cell on a phone, also when the phone turns", async (t) => {
  const fragment = "#hour=300&cell=29,19&at=20.5,20.5,40";
  const { page: desktop, path } = await viewed(t, GAME, { fragment });
  /** Clicks the middle of the island, and names the cell. */
  const middle = async (page) => {
    await page.click("#island");
    return (await texts(page, "#cell-name"))[0].split(" at ")[1];
  };
  assert.equal(await middle(desktop), "20,20", "a view that shows the cell stays as it is");
  for (const device of [UPRIGHT, SMALL_SIDEWAYS, { ...UPRIGHT, width: 480, height: 320 }]) {
    const page = await opened(t, path("game.html"), { fragment, ...device });
    await painted(page);
    assert.ok(await isInView(page.locator("#island")), `the island at ${device.width}`);
    assert.equal(await middle(page), "29,19");
  }
  const page = await opened(t, path("game.html"), { fragment, ...SIDEWAYS, width: 1100 });
  await fragmentMatches(page, /at=20.5,20.5,40$/);
  await page.setViewportSize({ width: 360, height: 1100 });
  await fragmentMatches(page, /at=29.5,19.5,40$/);
});

test("the scores stay where they were scrolled to as ranks change", async (t) => {
  const { path } = await viewed(t, crowd(32));
  for (const device of [{}, UPRIGHT, SIDEWAYS]) {
    const page = await opened(t, path("game.html"), device);
    const scrolled = () => page.evaluate(() => scrollY + document.getElementById("lists").scrollTop);
    await page.locator(".player").nth(24).evaluate((row) => row.scrollIntoView());
    const before = [await scrolled(), await texts(page, ".name")];
    for (const hour of [5, 40, 200, 900]) await go(page, `#hour=${hour}`);
    assert.ok(before[0] > 300);
    assert.notDeepEqual(await texts(page, ".name"), before[1]);
    assert.equal(await scrolled(), before[0]);
  }
});

test("a swipe up from the chart only scrolls, and one along it or a tap scrubs", async (t) => {
  const { page } = await viewed(t, crowd(12), { fragment: "#hour=100", ...UPRIGHT });
  const middle = async () => {
    await page.locator("#timeline").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await page.locator("#scrubber").boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await page.touchscreen.tap(...(await middle()));
  const tapped = await hourShown(page);
  assert.ok(Math.abs(tapped - 1000) < 20);
  await swipe(page, await middle(), [60, 0]);
  const scrubbed = await hourShown(page);
  assert.ok(scrubbed > tapped + 300);

  const start = await middle();
  const before = await page.evaluate(() => scrollY);
  await swipe(page, start, [2, -150]);
  await page.waitForFunction((before) => scrollY > before + 50, before);
  assert.equal(await hourShown(page), scrubbed);
});

test("a tapped cell's inspector comes into view, and sideways a score stays beside the map", async (t) => {
  const { path } = await viewed(t);
  for (const device of [UPRIGHT, SIDEWAYS, SMALL_SIDEWAYS]) {
    const page = await opened(t, path("game.html"), { fragment: "#hour=300", ...device });
    await page.tap("#island");
    await painted(page);
    await painted(page);
    const beside = device === UPRIGHT ? [] : ["#island", ".score"];
    for (const selector of ["#cell-name", "#facts dd", ...beside]) {
      assert.ok(await isInView(page.locator(selector).first()), `${selector} at ${device.width}`);
    }
  }
});

test("a menu that has the focus has the keys", async (t) => {
  const { page } = await viewed(t, GAME, { fragment: "#hour=40" });
  await page.focus("#fog");
  for (const [key, fog] of [["ArrowRight", 0], ["End", 2], ["a", 0]]) {
    await page.keyboard.press(key);
    await fragmentMatches(page, new RegExp(`^#hour=40&fog=${fog}$`));
  }
});

test("the keyboard moves a cursor by one cell, and copies the command", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, run } = await viewed(t, GAME, { fragment: "#hour=40&at=20.5,20.5,90", permissions });
  const steps = [["i", "20,20"], ["ArrowRight", "21,20"], ["w", "21,19"], ["Shift+ArrowDown", "21,29"]];
  for (const [key, cell] of steps) {
    await page.keyboard.press(key);
    await fragmentMatches(page, new RegExp(`^#hour=40&cell=${cell}&`));
  }
  await fragmentMatches(page, /at=21.5,29.5,/);

  const { players } = JSON.parse(run("replay", "export", "game.replay"));
  await go(page, `#hour=40&cell=${players[0].start}`);
  await page.focus("#close-inspector");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#copy-plan:text('Copied')");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^explorandum plan game.replay --hour \d+ --seat 0 --to \d+,\d+$/);
});

test("Tab shows a ring on everything, and takes the scores as they are ranked", async (t) => {
  const { page } = await viewed(t, crowd(32), { fragment: "#hour=900&cell=20,15" });
  const ranked = [];
  for (let presses = 0; ranked.length < 32; presses++) {
    assert.ok(presses < 60);
    await page.keyboard.press("Tab");
    const focused = page.locator(":focus");
    const { name, ring, colours, cells } = await focused.evaluate((element) => {
      const style = getComputedStyle(element.closest("#timeline") ?? element);
      return {
        name: element.id || element.className,
        ring: style.outlineStyle !== "none" && parseFloat(style.outlineWidth) >= 2,
        colours: [style.outlineColor, style.backgroundColor],
        cells: element.querySelector(".cells")?.textContent,
      };
    });
    assert.ok(ring && colours[0] !== colours[1], `the ring of ${name}`);
    assert.ok(await isInView(focused), `${name} is hidden`);
    if (cells) ranked.push(Number(cells));
  }
  assert.deepEqual(ranked, ranked.toSorted((one, other) => other - one));

  const seat = await page.locator(":focus").getAttribute("data-seat");
  await go(page, "#hour=3");
  assert.equal(await page.locator(":focus").getAttribute("data-seat"), seat);
});
