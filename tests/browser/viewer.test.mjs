// The replay viewer, checked against what the engine says about the same game.

/* global document -- for the functions that run in the page */

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { testDir } from "./support.mjs";
import { GAME, cornerColours, facts, fragmentMatches, go, hourShown } from "./viewing.mjs";
import { UPRIGHT, crowd, opened, painted, texts, thinned, viewed } from "./viewing.mjs";

async function assertScoresAt(page, run, hour) {
  const shown = run("replay", "show", "game.replay", "--hour", hour);
  const rows = [...shown.matchAll(/^ *\d+ +\S+ (\d+) +\S+ +(\d+) +([\d.]+%)/gm)];
  const expected = rows.flatMap((row) => row.slice(2));
  const scores = await texts(page, ".cells, .score");
  assert.equal(await hourShown(page), hour);
  assert.deepEqual(scores.map((text) => text.replaceAll(",", "")), expected, `hour ${hour}`);
}

test("the scores equal the engine's, going forward and back", async (t) => {
  const { page, run } = await viewed(t);
  const pictures = new Map();
  for (const hour of [0, 1, 2, 77, 300, 603, 602, 300, 3, 0]) {
    await go(page, `#hour=${hour}`);
    await assertScoresAt(page, run, hour);
    const picture = await page.locator("#island").evaluate((canvas) => canvas.toDataURL());
    assert.ok(picture === (pictures.get(hour) ?? picture), `the picture of hour ${hour} changed`);
    pictures.set(hour, picture);
  }
  assert.notEqual(pictures.get(0), pictures.get(300));
});

test("markup stays text, and notes, marks and a failure appear at their hour", async (t) => {
  const folder = testDir(t);
  const name = "</script><img src=x onerror=alert(1)>";
  const note = "<!-- </script><b id=bold>&amp;</b> {data}";
  const bot = `read l; echo 'ready ${name}'; read l; echo move WAIT
    read l; echo 'note ${note}'; echo mark 2 0 '#123456'; echo move WAIT; read l; echo move WAIT`;
  writeFileSync(folder.path("bot.sh"), bot);
  writeFileSync(folder.path("<i>&.txt"), "S....\n");
  const game = ["bot.sh", "--map", "<i>&.txt", "--hours", 9];
  const { page } = await viewed(t, game, { folder });
  assert.deepEqual(await texts(page, ".name, h1"), ["<i>&", name]);
  assert.doesNotMatch(readFileSync(folder.path("game.html"), "utf8"), /onerror|bold>/);

  const hours = [[0, [], ""], [1, [note], ""], [2, [], ""], [3, [], "crashed at hour 3"]];
  for (const [hour, notes, status] of hours) {
    await go(page, `#hour=${hour}&cell=0,0&at=2,0,40`);
    assert.deepEqual(await texts(page, ".note"), notes);
    assert.deepEqual(await texts(page, ".status"), [status]);
    assert.equal((await facts(page)).Owner, `A${name}`);
    assert.equal(await page.locator("img, i, #bold").count(), 0);
    const [middle] = await cornerColours(page, [[2.3, 0.3]], [2, 0, 40]);
    assert.equal(middle.join() === "18,52,86", hour === 1);
  }
});

test("a bot's notes are under its score, and its mark is named as its note names it", async (t) => {
  const folder = testDir(t);
  const bot = `read l; echo ready; read l; echo note heading for 10,-2; echo mark 10 -2; echo move WAIT
    read l; echo move WAIT; read l; echo retire`;
  writeFileSync(folder.path("bot.sh"), bot);
  const starts = Array(32).fill(["--start", "20,15"]).flat();
  const { path } = await viewed(t, ["bot.sh", ...crowd(31), ...starts], { folder });
  const bothWays = "10,-2 from A's landing, which is 30,13 on the map";
  for (const device of [{}, UPRIGHT]) {
    const page = await opened(t, path("game.html"), { fragment: "#hour=0&cell=30,13", ...device });
    assert.deepEqual(await texts(page, ".remarks p"), ["heading for 10,-2", `marks ${bothWays}`]);
    const box = (selector) => page.locator(selector).boundingBox();
    const [score, note] = [await box(".player[data-seat='0']"), await box(".note")];
    assert.ok(Math.abs(note.y - score.y - score.height) < 5);
    assert.deepEqual(await texts(page, "#bot-coordinates p"), [bothWays]);

    const { height } = await box("#seat-0");
    await go(page, "#hour=1&cell=30,13");
    assert.deepEqual(await texts(page, ".remarks p, #bot-coordinates p"), []);
    assert.ok(Math.abs((await box("#seat-0")).height - height) < 0.1, "the scores below do not jump");
    await go(page, "#hour=1&cell=30,13&fog=0");
    assert.deepEqual(await texts(page, "#bot-coordinates p"), [bothWays]);
  }
});

test("a crash shows the bot's last notes, and a finding leaves no gap for earlier ones", async (t) => {
  const folder = testDir(t);
  const bot = `read l; echo ready; read l; echo note a; echo note b; echo note c; echo note d; echo note e; echo move WAIT
    read l; echo note last; echo mark 1 0; echo move WAIT; read l; exit 1`;
  writeFileSync(folder.path("bot.sh"), bot);
  const { page } = await viewed(t, ["bot.sh", "--hours", 9], { folder, fragment: "#hour=0" });
  const height = async () => (await page.locator(".remarks").boundingBox()).height;
  assert.deepEqual(await texts(page, ".note"), [..."abcde"]);
  const before = await height();
  await page.click(".finding:has-text('crashed')");
  await page.locator(".note:text('last')").waitFor();
  assert.match((await texts(page, ".remarks .quiet")).join(), /marks 1,0/);
  const last = await page.locator(".remarks .quiet").boundingBox();
  const box = await page.locator(".remarks").boundingBox();
  assert.ok(box.height < before && box.y + box.height - last.y - last.height < 5);
});

test("the keyboard plays, steps, zooms and pans, and the fragment follows", async (t) => {
  const { page } = await viewed(t, GAME, { fragment: "#hour=40" });
  const steps = { ArrowRight: 41, "Shift+ArrowRight": 51, ArrowLeft: 50, End: 603, Home: 0 };
  for (const [key, hour] of Object.entries(steps)) {
    await page.keyboard.press(key);
    assert.equal(await hourShown(page), hour);
  }
  await fragmentMatches(page, /^#hour=0$/);
  for (const key of "]]] ") await page.keyboard.press(key);
  await fragmentMatches(page, /^#hour=603$/);
  assert.equal(await page.inputValue("#speed"), "200");
  assert.equal(await page.getAttribute("#play", "aria-label"), "Play");

  for (const key of "fft+di") await page.keyboard.press(key);
  await fragmentMatches(page, /^#hour=603&fog=1&cell=\d+,\d+&at=[\d.,]+&trails=whole$/);
  const before = [page.url(), await facts(page)];
  await page.reload();
  await page.waitForSelector("body:not([aria-busy])");
  assert.deepEqual([page.url(), await facts(page)], before);
  for (const key of ["Escape", "Escape", "0", "t", "t"]) await page.keyboard.press(key);
  await fragmentMatches(page, /^#hour=603$/);

  await go(page, "#hour=1e99&fog=99&cell=a,b&at=1,2&trails=<b>");
  await fragmentMatches(page, /^#hour=603$/);
});

test("the mouse plays, scrubs, zooms, pans and inspects", async (t) => {
  const { page } = await viewed(t, GAME, { fragment: "#hour=0&at=20.5,20.5,20" });
  const steps = { "#last": 603, "#back": 602, "#first": 0, "#forward": 1 };
  for (const [button, hour] of Object.entries(steps)) {
    await page.click(button);
    assert.equal(await hourShown(page), hour);
  }
  await page.selectOption("#speed", "1");
  await page.click("#play");
  await page.waitForFunction(() => Number(document.getElementById("hour").textContent) > 1);
  await page.click("#scrubber");
  assert.ok(Math.abs((await hourShown(page)) - 301) <= 2);
  assert.equal(await page.getAttribute("#play", "aria-label"), "Play");

  const box = await page.locator("#island").boundingBox();
  const [left, top] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(left + 60, top - 40, { steps: 3 });
  await page.mouse.up();
  await fragmentMatches(page, /^#hour=\d+&at=17.5,22.5,20$/);
  await page.mouse.wheel(0, -300);
  await fragmentMatches(page, /,40$/);
  await page.mouse.click(left + 60, top - 40);
  await page.locator(".player[data-seat='2']").click();
  await fragmentMatches(page, /&fog=2&cell=20,20&/);
});

test("an explorer's fog is what its bot was shown", async (t) => {
  const { page, path, run } = await viewed(t, [...GAME, "--logs", "logs"]);
  const [startX, startY] = JSON.parse(run("replay", "export", "game.replay")).players[0].start;
  const log = readdirSync(path("logs")).find((name) => /frontier.*transcript/.test(name));
  const turns = readFileSync(path(`logs/${log}`), "utf8").matchAll(
    /hour=(\d+) x=(\S+) y=(\S+) around=\S+ view=(\S+)/g,
  );
  const square = Array.from({ length: 121 }, (_, n) => [(n % 11) - 5, Math.floor(n / 11) - 5]);
  const firstSeen = new Map();
  const kinds = new Set();
  for (const [index, [, hour, x, y, view]] of [...turns].entries()) {
    const here = [startX + Number(x), startY + Number(y)];
    const cells = square.map(([east, south]) => [here[0] + east, here[1] + south]);
    const isSeen = square.map(([e, s]) => (view.split("/")[s + 4]?.[e + 4] ?? "?") !== "?");
    for (const cell of cells.filter((_, n) => isSeen[n]).map(String)) {
      if (!firstSeen.has(cell)) firstSeen.set(cell, hour);
    }
    if (index % 150 !== 40) continue;

    await go(page, `#hour=${hour}&fog=0&at=${here},48&trails=none`);
    const colours = await cornerColours(page, cells, [...here, 48]);
    for (const [n, cell] of cells.entries()) {
      const first = firstSeen.get(`${cell}`);
      const kind = isSeen[n] ? "now" : first ? "earlier" : "not yet";
      await go(page, `#hour=${hour}&fog=0&cell=${cell}`);
      const said = await page.locator("#facts dd").last().textContent();
      assert.equal(said, first ? `${kind}, first in hour ${first}` : kind, `${cell} at ${hour}`);
      assert.equal(colours[n].join() === "5,7,11", !first, `the colour of ${cell} at ${hour}`);
      const isInRange = Math.hypot(...square[n]) <= 4.5;
      kinds.add(isInRange && !isSeen[n] ? "behind a mountain" : kind);
    }
  }
  assert.deepEqual([...kinds].sort(), ["behind a mountain", "earlier", "not yet", "now"]);
});

test("the inspector tells who took a cell, when, from where and from whom", async (t) => {
  const folder = testDir(t);
  writeFileSync(folder.path("strip.txt"), "S.......S\n");
  writeFileSync(folder.path("stay.txt"), "WAIT");
  writeFileSync(folder.path("west.txt"), "W W W W W");
  const bots = ["ann=script:stay.txt", "bob=script:west.txt", "--start", "0,0", "--start", "8,0"];
  const game = [...bots, "--map", "strip.txt", "--range", 3, "--hours", 12];
  const { page, run } = await viewed(t, game, { folder, width: 390, height: 800 });
  const cases = [
    ["0&cell=4,0", ["nobody"]],
    ["7&cell=3,0", ["Bbob", "2", "hour 6", "Aann"]],
    ["5&cell=3,0", ["Aann", "3", "hour 0", "nobody"]],
    ["0&cell=-1,-2", ["Aann", "2.24 (√5)", "hour 0", "nobody"]],
    ["0&cell=-900,4", ["nobody"]],
    ["12&cell=3,0", ["Bbob", "0", "hour 6", "Aann"]],
  ];
  for (const [place, expected] of cases) {
    await go(page, `#hour=${place}`);
    assert.deepEqual(Object.values(await facts(page)), expected, place);
  }
  const [plan] = await texts(page, "#plan");
  assert.equal(JSON.parse(run(...plan.split(" ").slice(1), "--json")).steps, 3);
  assert.deepEqual(await texts(page, ".status"), ["retired at hour 10", "retired at hour 1"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  await go(page, "#hour=0&at=2,0,40&trails=none");
  const blues = await cornerColours(page, [[1, 0], [2, 0], [3, 0], [4, 0]], [2, 0, 40]);
  const [near, middle, far, unclaimed] = blues.map((colour) => colour[2]);
  assert.ok(near < middle && middle < far && far < unclaimed, "gold fades with distance");
});

test("a thinned page says so, and is right at the hours that it keeps", async (t) => {
  const { page: whole, path, run } = await viewed(t);
  assert.ok(await whole.isHidden("#notice"));
  const page = await opened(t, thinned({ path, run }));
  const step = Number((await page.innerText("#notice")).match(/keeps one hour in (\d+)/)[1]);
  assert.ok(step > 3 && step < 200, `one hour in ${step}`);
  const { players } = JSON.parse(run("review", "game.replay", "--json"));
  const events = players.flatMap((player) => player.findings.flatMap((finding) => finding.hours));
  for (const asked of [2 * step + 1, 603, 602, step - 1, events[0]]) {
    const earlier = [...events, 603].filter((event) => event <= asked);
    const hour = Math.max(asked - (asked % step), ...earlier);
    await go(page, `#hour=${asked}&fog=1&trails=none`);
    await go(whole, `#hour=${hour}&fog=1&trails=none`);
    await assertScoresAt(page, run, hour);
    // The notice takes a line from the picture.
    await page.locator("#notice").evaluate((notice) => (notice.hidden = true));
    const [thin, full] = await Promise.all([page, whole].map(async (each) => {
      await painted(each);
      await painted(each);
      return each.locator("#island").evaluate((canvas) => canvas.toDataURL());
    }));
    assert.ok(thin === full, `the pictures of hour ${hour} differ`);
  }
});

test("the smallest game and the most crowded one open", async (t) => {
  for (const [bots, range, hours] of [[1, 0, 0], [32, 64, 5]]) {
    const field = Array(bots).fill("random");
    const game = [...field, "--map", "tiny", "--range", range, "--hours", hours];
    const { page, run } = await viewed(t, game, { fragment: `#hour=${hours}&fog=${bots - 1}` });
    await assertScoresAt(page, run, hours);
  }
});
