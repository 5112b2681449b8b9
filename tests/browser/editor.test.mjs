import assert from "node:assert/strict";
import test from "node:test";

import { edit, rows } from "./editing.mjs";

const SEA = "~~~~~~~\n".repeat(5);

test("a map painted with each tool passes the check and is played on", async (t) => {
  const { page, problems, run, keys, drag, resize, saved } = await edit(t, "new.txt");
  await resize(7, 5);
  assert.equal(await saved(), SEA);
  await drag([2, 2], [4, 2]);
  assert.equal(await saved(), rows("~~~~~~~", "~.....~", "~.....~", "~.....~", "~~~~~~~"));
  await keys("[ 3");
  await drag([3, 1], [3, 2]);
  await drag([1, 1], [1, 1], "right");
  await page.click("[data-paint='3']");
  for (const cell of [
    [1, 2],
    [5, 2],
    [4, 3],
    [4, 3],
  ])
    await drag(cell);
  const island = rows("~~~~~~~", "~~.^..~", "~S.^.S~", "~.....~", "~~~~~~~");
  assert.equal(await saved(), island);
  assert.equal(await page.textContent("#counts"), "12 land · 2 mountain · 2 arrival points");
  assert.deepEqual(JSON.parse(run("map", "check", "new.txt", "--strict", "--json")).findings, []);
  const game = JSON.parse(run("play", "random", "coast", "--map", "new.txt", "--json"));
  assert.ok(game.players.every((player) => player.cells > 0));

  await keys("f 3");
  await drag([0, 0]);
  assert.equal(await saved(), island.replaceAll("~", "^"));
  await keys("Control+z");
  assert.equal(await saved(), island);
  await page.click("#redo");
  await resize(3, 2, "The top left");
  assert.equal(await saved(), rows("^^^", "^^."));
  await keys("Control+z Control+z");
  await resize(5, 3);
  assert.equal(await saved(), rows("~.^..", "S.^.S", "....."));
  assert.ok(await page.isDisabled("#redo"));
  assert.deepEqual(problems, []);
});

test("a map comes back as it went in, and its name stays text", async (t) => {
  const name = "<!--<script><img src=x onerror=a()>";
  const map = rows("~~S..", "~.^^.", "S...~");
  const { page, problems, saved } = await edit(t, `${name}.txt`, { content: map });
  assert.equal(await page.textContent("h1"), name);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await saved(), map);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#copy");
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), map);
  assert.deepEqual(problems, []);
});

test("the keyboard paints, and leaving asks only about unsaved work", async (t) => {
  const { page, problems, keys, resize, saved } = await edit(t, "new");
  await resize(7, 5);
  await keys("[ ArrowUp Enter Shift+ArrowRight 4 Shift+ArrowDown");
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
  await Promise.all([page.waitForEvent("dialog"), page.evaluate("location.reload()")]);
  assert.equal(await saved(), rows("~~~~~~~", "~~~..~~", "~~~~S~~", "~~~~~~~", "~~~~~~~"));
  await page.reload();
  assert.deepEqual([asked, problems], [["beforeunload"], []]);
});

test("zooming and panning change the cell under the mouse, and not the map", async (t) => {
  const { page, problems, keys, point, drag } = await edit(t, "a.txt", {
    content: `${".".repeat(38)}\n`.repeat(30),
  });
  const spot = await point(9, 15);
  const cellAtSpot = async () => {
    await page.mouse.move(spot.x, spot.y);
    return page.textContent("#cell");
  };
  assert.equal(await cellAtSpot(), "9,15");
  await keys("+");
  assert.equal(await cellAtSpot(), "12,15");
  await keys("0");
  await drag([5, 5], [8, 6], "middle");
  assert.equal(await cellAtSpot(), "6,14");
  await keys("0 h");
  await drag([5, 5], [3, 5]);
  assert.equal(await cellAtSpot(), "11,15");
  await keys("0");
  const centre = await point(19, 15);
  await page.mouse.move(centre.x, centre.y);
  await page.mouse.wheel(0, -400);
  await page.evaluate(
    "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
  );
  assert.equal(await cellAtSpot(), "14,15");
  assert.ok(await page.isDisabled("#undo"));
  assert.deepEqual(problems, []);
});

test("on a phone one finger paints and two zoom", async (t) => {
  const { page, problems, keys, point, resize, saved } = await edit(t, "new", {
    width: 360,
    height: 700,
  });
  await resize(7, 5);
  await keys("[");
  const device = await page.context().newCDPSession(page);
  const touch = async (type, ...cells) => {
    const touchPoints = await Promise.all(
      cells.map(async (cell, id) => ({ id, ...(await point(...cell)) })),
    );
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", [1, 0]);
  await touch("touchMove", [3, 0]);
  await touch("touchEnd");
  await touch("touchStart", [2, 2]);
  await touch("touchStart", [2, 2], [4, 2]);
  await touch("touchMove", [1, 2], [5, 2]);
  await touch("touchEnd");
  await touch("touchStart", [5, 2]);
  await touch("touchEnd");
  assert.equal(await saved(), rows("~...~~~", "~~~~~~~", "~~~~.~~", "~~~~~~~", "~~~~~~~"));
  assert.equal(await page.evaluate("document.body.scrollWidth"), 360);
  assert.deepEqual(problems, []);
});

test("the largest map is filled and saved, and its history is bounded", async (t) => {
  const { page, problems, keys, resize, saved } = await edit(t, "new");
  await resize(4097, 4096);
  assert.equal(await page.textContent("#dimensions"), "40 × 30");
  await page.click("#cancel");
  await resize(4096, 4096);
  await keys("f ArrowUp");
  for (let fills = 0; fills < 5; fills++) await keys("3 Enter 1 Enter");
  assert.ok((await saved()) === `${".".repeat(4096)}\n`.repeat(4096));
  let undone = 0;
  for (; await page.isEnabled("#undo"); undone++) await keys("Control+z");
  assert.deepEqual([undone, problems], [8, []]);
});

test("arrival points do not vanish unnoticed, and leave no islet", async (t) => {
  const map = rows("~~~~~", "~S.S~", "~...~", "~~~~~");
  const { page, keys, drag, resize, saved } = await edit(t, "a.txt", { content: map });
  await keys("4");
  await drag([0, 3]);
  await drag([0, 3]);
  assert.equal(await saved(), map);
  await resize(3, 4, "The top left");
  assert.match(await page.textContent("#notice"), /removed an arrival point/);
  await keys("Control+z 2");
  await drag([2, 1]);
  assert.match(await page.textContent("#notice"), /removed 2 arrival points/);
});

test("Enter on Undo once too often does nothing", async (t) => {
  const { page, keys, drag } = await edit(t, "new");
  await drag([5, 5]);
  const painted = await page.textContent("#counts");
  await page.focus("#undo");
  await keys("Enter Enter Enter");
  assert.match(await page.textContent("#counts"), /^0 land/);
  await page.click("#redo");
  assert.equal(await page.textContent("#counts"), painted);
});

test("Enter, Space and the arrows paint only on the map", async (t) => {
  const { page, keys } = await edit(t, "new");
  await keys("Enter Space");
  for (const control of ["#size", "#findings", "#fit"]) {
    for (const key of ["Enter", "Space", "Shift+Enter", "Control+Enter", "Shift+ArrowLeft"]) {
      await page.focus(control);
      await keys(key);
      assert.match(await page.textContent("#counts"), /^0 land/, `${key} on ${control}`);
    }
  }
  await keys("r");
  await page.keyboard.down("Enter");
  await page.locator("#map:focus").waitFor();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.match(await page.textContent("#counts"), /^0 land/);
  await keys("Space");
  assert.match(await page.textContent("#counts"), /^[1-9]/);
});

test("after zooming, panning or resizing by keyboard, Enter paints in view", async (t) => {
  const corner = `${"ArrowLeft ".repeat(20)}${"ArrowUp ".repeat(15)}`;
  const { page, keys } = await edit(t, "new");
  await keys("[");
  const picture = async () => {
    await page.evaluate("new Promise((done) => requestAnimationFrame(done))");
    return page.evaluate("document.querySelector('canvas').toDataURL()");
  };
  const moves = ["+ + + +", `+ + h ${"ArrowRight ".repeat(12)}b`, "r 9 Tab 9 Enter"];
  for (const move of moves) {
    await keys(`0 ${corner}${move}`);
    const before = await picture();
    await keys("Enter");
    assert.match(await page.textContent("#counts"), /^1 land/, move);
    assert.ok((await picture()) !== before, move);
    await keys("Control+z");
  }
});

for (const [width, height] of [
  [360, 740],
  [640, 360],
]) {
  test(`at ${width} x ${height} there is room to paint, and all is in view`, async (t) => {
    const content = `S${".".repeat(199)}\n`.repeat(200);
    const { page } = await edit(t, "a.txt", { content, width, height });
    const canvas = await page.locator("#map").boundingBox();
    assert.ok(canvas.height > height / 2 && canvas.width > 0.75 * width, JSON.stringify(canvas));
    const clipped = await page.$$eval("#counts, #findings, :is(header, aside, footer) button", (all) =>
      all.filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const [shown, { clientWidth, clientHeight }] = ["header, aside, footer", "html"].map((up) => part.closest(up));
        const isCut = shown.scrollWidth > shown.clientWidth;
        return isCut || left < 0 || top < 0 || right > clientWidth || bottom > clientHeight;
      }).map((part) => part.outerHTML),
    );
    assert.deepEqual(clipped, []);
  });
}
