// What the editor does with files: saving, drafts and findings.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import test from "node:test";

import { edit, rows } from "./editing.mjs";

const ISLAND = rows("S...", "....");
const editIsland = (t) => edit(t, "a.txt", { content: ISLAND });
const mountains = async ({ page }) => Number((await page.textContent("#counts")).match(/(\d+) mountain/)[1]);

/** Holds back the responses to Save, until the function that it returns is called. */
async function delaySaves(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/save\?/, async (route) => {
    const response = await route.fetch();
    await released;
    await route.fulfill({ response });
  });
  return release;
}

test("edits outlast a reload, saved or not", async (t) => {
  const { problems, raise, reload, saved } = await editIsland(t);
  for (const x of [1, 2, 3]) {
    await raise([x, 1]);
    if (x === 1) await saved();
    await reload();
  }
  assert.equal(await saved(), rows("S...", ".^^^"));
  assert.deepEqual(problems, []);
});

test("a draft outlasts the command, and is gone once it is saved", async (t) => {
  const { page, file, raise, drag, start, stop, newTab } = await editIsland(t);
  await raise([1, 1]);
  await stop();
  await drag([2, 1]);
  await page.getByText(/not stored: the command .* has stopped/).waitFor();
  const { address } = await start();
  const again = await newTab(address);
  assert.ok(await again.page.isVisible("#unsaved"));
  assert.equal(file(), ISLAND);
  assert.equal(await again.saved(), rows("S...", ".^.."));
  assert.ok(await (await newTab(address)).page.isHidden("#unsaved"));
});

test("saving, undoing or reloading in one tab leaves the work of another", async (t) => {
  const one = await editIsland(t);
  const two = await one.newTab();
  await two.raise([1, 1]);
  await two.raise([2, 1]);
  await one.raise([3, 0]);
  await one.saved();
  for (const tab of [one, two]) await tab.reload();
  assert.deepEqual([await mountains(one), await mountains(two)], [1, 2]);

  const three = await one.newTab(two.page.url());
  await three.raise([3, 1]);
  await Promise.all([three.page.waitForResponse(/store\?/), three.keys("Control+z Control+z")]);
  await two.reload();
  assert.equal(await mountains(two), 2);
});

test("a tab that opens another's draft paints on a copy, and asks before discarding it", async (t) => {
  const one = await editIsland(t);
  await one.raise([1, 1]);
  for (const address of [undefined, one.page.url()]) {
    const two = await one.newTab(address);
    await two.reload();
    for (const x of [2, 3]) await two.raise([x, 1]);
    await two.page.click("#drafts");
    const asked = two.page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await Promise.all([asked, two.page.click("#draft-list li:last-child :text('Discard')")]);
    await two.page.click("#drafts");
    await Promise.all([two.page.waitForEvent("load"), two.page.click("li:has-text('this one') :text('Discard')")]);
  }
  await one.reload();
  assert.equal(await mountains(one), 1);
  await one.raise([2, 0]);
  await one.page.click("#drafts");
  await one.page.getByText("this one").waitFor();
  assert.equal(await one.page.locator("#draft-list li").count(), 1);
});

test("an open tab carries on after a restart on the same port, but not with another map", async (t) => {
  const { page, raise, drag, start, stop, reload, saved, serve } = await editIsland(t);
  const { port, pathname } = new URL(page.url());
  await raise([1, 1]);
  await stop();
  await drag([2, 1]);
  await page.locator("#problem").getByText(`start it again with --port ${port}`).waitFor();
  const other = await serve("map", "edit", "b.txt", "--no-open", "--port", port);
  assert.notEqual(new URL(other.address).pathname, pathname);
  await page.getByText("`map edit` printed. Copy").waitFor();
  await other.stop();
  await start("--port", port);
  await page.getByText("not stored").waitFor({ state: "hidden" });
  await page.locator("#findings").getByText(/`map edit`|has stopped/).waitFor({ state: "hidden" });
  await reload();
  assert.equal(await saved(), rows("S...", ".^^."));
});

test("a broken file is named as such, and saving over it keeps the comments", async (t) => {
  const content = rows("// Cove", "S.", "// hills", "..");
  const { path, file, raise, stop, start, newTab } = await edit(t, "a.txt", { content });
  await raise([1, 1]);
  await stop();
  writeFileSync(path("a.txt"), content.replace("S.", "Sx"));
  const { page } = await newTab((await start()).address);
  assert.match(await page.textContent("#problem"), /broken.*line 2, column 2/);
  await page.click("#save");
  await page.getByText(/holds no map now.*line 2, column 2/).waitFor();
  await page.click("#overwrite");
  await page.locator("#saved").waitFor();
  assert.equal(file(), content.replace("..", ".^"));
});

test("a comment returns to its row when a saved cut is undone", async (t) => {
  const content = rows("S.", "..", "// row 2", "^^", "~~");
  const { keys, resize, saved } = await edit(t, "a.txt", { content });
  for (const anchor of ["The top left", "The bottom right"]) {
    await resize(2, 1, anchor);
    assert.notEqual(await saved(), content);
    await keys("Control+z");
    assert.equal(await saved(), content);
  }
});

test("Drafts opens and discards the work of closed tabs", async (t) => {
  const one = await editIsland(t);
  const two = await one.newTab();
  await one.raise([1, 1]);
  await two.raise([2, 1]);
  await two.raise([3, 1]);
  await two.page.close();
  const choose = async (button) => {
    await one.page.click("#drafts");
    await Promise.all([one.page.waitForEvent("load"), one.page.click(button)]);
    return mountains(one);
  };
  const other = "#draft-list li:not(:has-text('this one')) :text('Open')";
  assert.equal(await choose(other), 2);
  one.page.on("dialog", (dialog) => dialog.accept());
  assert.equal(await choose("#draft-list li:has-text('this one') :text('Discard')"), 0);
  assert.equal(await choose(other), 1);
  assert.equal(await choose("#open-file"), 0);
  assert.match(await one.page.textContent("#notice"), /1 more/);
});

test("a file that has changed is replaced only if you say so, and so is your painting", async (t) => {
  const editor = await editIsland(t);
  const { page, path, file, raise, reload } = editor;
  const choose = async (choice) => {
    await page.click("#save");
    await page.click(choice);
  };
  await raise([2, 1]);
  for (const [spoil, cause] of [
    [() => writeFileSync(path("a.txt"), "S.\n.?"), /kept: .*line 2, column 2/],
    [() => rmSync(path("a.txt")), /kept: .*missing/],
  ]) {
    spoil();
    await choose("#reload");
    await page.getByText(cause).waitFor();
    await reload();
    assert.equal(await mountains(editor), 1);
  }
  writeFileSync(path("a.txt"), rows("S....", "....."));
  await Promise.all([page.waitForEvent("load"), choose("#reload")]);
  assert.equal(await page.textContent("#dimensions"), "5 × 2");
  await raise([2, 1]);
  writeFileSync(path("a.txt"), "// Theirs\nS.\n");
  await choose("#overwrite");
  await page.locator("#saved").waitFor();
  assert.equal(file(), rows("// Theirs", "S....", "..^.."));
});

test("saves in quick succession do not conflict, and later painting is unsaved", async (t) => {
  const { page, problems, file, keys, drag, raise, saved } = await editIsland(t);
  const labels = () => page.locator(":text('saved'):visible").allTextContents();
  await raise([0, 1]);
  const release = await delaySaves(page);
  await keys("Control+s");
  await drag([1, 1]);
  await keys("Control+s Control+s");
  release();
  await page.locator("#saved").waitFor();
  assert.deepEqual([file(), await labels()], [rows("S...", "^^.."), ["Saved"]]);
  await raise([2, 1]);
  assert.deepEqual(await labels(), ["Unsaved"]);

  const releaseAgain = await delaySaves(page);
  await keys("Control+s");
  await drag([3, 1]);
  await Promise.all([page.waitForResponse(/store\?/), releaseAgain()]);
  assert.deepEqual([file(), await labels()], [rows("S...", "^^^."), ["Unsaved"]]);
  assert.equal(await saved(), rows("S...", "^^^^"));
  assert.deepEqual(problems, []);
});

test("a comment stays with its row through resizes, undo, a reload and saves", async (t) => {
  const content = rows("// Cove", "S.", "// hills", "^^");
  const { page, keys, resize, reload, saved } = await edit(t, "a.txt", { content });
  await resize(2, 9, "The bottom right");
  await keys("Control+z");
  await resize(4, 4);
  await page.click("#drafts");
  await page.getByText("this one").waitFor();
  await reload();
  assert.equal(await saved(), rows("// Cove", "~~~~", "~S.~", "// hills", "~^^~", "~~~~"));
  await resize(4, 5, "The bottom right");
  assert.equal(await saved(), rows("// Cove", "~~~~", "~~~~", "~S.~", "// hills", "~^^~", "~~~~"));
  await keys("Control+z");
  assert.equal(await saved(), rows("// Cove", "~~~~", "~S.~", "// hills", "~^^~", "~~~~"));
});

test("the findings follow the brush, and a stranded arrival point is circled", async (t) => {
  const content = rows("S.~....", "S.~....");
  const { page, keys, point, drag } = await edit(t, "a.txt", { content });
  const isCircled = async (x, y) => {
    const [spot, box] = [await point(x + 0.7, y), await page.locator("#map").boundingBox()];
    await page.evaluate("new Promise((done) => requestAnimationFrame(done))");
    const [red, green] = await page.$eval(
      "#map",
      (canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data],
      [spot.x - box.x, spot.y - box.y],
    );
    return red > 200 && green < 50;
  };
  await keys("4");
  await drag([4, 0]);
  await page.getByText(/1 arrival point stranded.* 4,0/).waitFor();
  assert.deepEqual([await isCircled(4, 0), await isCircled(0, 0)], [true, false]);
  await keys("1");
  await drag([2, 1]);
  await page.getByText("No findings").waitFor();
  assert.ok(!(await isCircled(4, 0)));
});
