// What an explorer saw and lost, in the viewer.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { testDir } from "./support.mjs";
import { cornerColours, facts, fragmentMatches, go, viewed } from "./viewing.mjs";

/** Bob walks west to within sight of Ann, who stays, and then goes back over the same cells. */
function onAStrip(t) {
  const folder = testDir(t);
  writeFileSync(folder.path("strip.txt"), "S.......S\n");
  writeFileSync(folder.path("stay.txt"), "WAIT");
  writeFileSync(folder.path("west.txt"), "W W W W W E E");
  const bots = ["ann=script:stay.txt", "bob=script:west.txt", "--start", "0,0", "--start", "8,0"];
  return viewed(t, [...bots, "--map", "strip.txt", "--range", 3, "--hours", 16], { folder });
}

test("the inspector says from how near an explorer saw a cell, and when it lost it", async (t) => {
  const { page } = await onAStrip(t);
  const cases = [
    ["5&fog=0&cell=3,0", "A", "3, in hour 0", undefined],
    ["7&fog=0&cell=3,0", "A", "3, in hour 0", "in hour 6, to Bbob"],
    ["8&fog=1&cell=3,0", "B", "1, in hour 8", undefined],
    ["16&fog=1&cell=1,0", "B", "2, in hour 10", "at first sight: a rival was as near"],
    ["2&fog=1&cell=1,0", "B", undefined, undefined],
  ];
  for (const [view, letter, nearest, lost] of cases) {
    await go(page, `#hour=${view}`);
    const said = await facts(page);
    assert.deepEqual([said[`${letter}'s nearest`], said[`${letter} lost it`]], [nearest, lost], view);
  }
});

test("a layer lights what an explorer saw and lost, and its trail shows where it is barren", async (t) => {
  const { page } = await onAStrip(t);
  const view = "#hour=16&fog=1&at=4,0,60";
  const colours = async (fragment, cells) => {
    await go(page, fragment);
    return cornerColours(page, cells, [4, 0, 60]);
  };
  const cells = [[1, 0], [5, 0], [-2, 0]];
  const [anns, bobs] = await colours("#hour=16&at=4,0,60", cells);
  await go(page, view);
  await page.click("#lost");
  await fragmentMatches(page, /&lost$/);
  const [lost, kept, unseen] = await cornerColours(page, cells, [4, 0, 60]);
  assert.deepEqual([lost, unseen], [anns, [5, 7, 11]]);
  assert.ok(kept[2] < 0.6 * bobs[2], "its own cells are dim");

  const along = (from) => Array.from({ length: 30 }, (_, n) => [from + 0.3 + n / 60, 0.3]);
  const isRed = async (from) => (await colours(view, along(from))).map(String).includes("255,90,74");
  assert.deepEqual([await isRed(3), await isRed(6)], [true, false]);
});
