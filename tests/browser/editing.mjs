import { readFileSync, writeFileSync } from "node:fs";

import { testDir, open } from "./support.mjs";

export const rows = (...lines) => `${lines.join("\n")}\n`;

/** Serves the editor on a map, and opens it. `content` is what the file holds at first. */
export async function edit(t, map, { content, ...viewport } = {}) {
  const { path, run, serve } = testDir(t);
  if (content !== undefined) writeFileSync(path(map), content);
  const start = (...words) => serve("map", "edit", map, "--no-open", ...words);
  const { address, stop } = await start();
  const { page, problems } = await open(t, address, viewport);
  const file = () => readFileSync(path(map), "utf8");
  /** Opens another tab, on this command or on another. */
  const newTab = async (at = address) => {
    const other = await page.context().browser().newPage();
    await other.goto(at);
    return controls(other, file);
  };
  return { problems, path, run, serve, file, start, stop, newTab, ...controls(page, file) };
}

/** Ways to use a tab as a person does. */
function controls(page, file) {
  const keys = async (words) => {
    for (const key of words.split(" ")) await page.keyboard.press(key);
  };
  // The middle of a cell of a small map that is fitted to the view.
  const point = async (x, y) => {
    const box = await page.locator("#map").boundingBox();
    const [width, height] = (await page.textContent("#dimensions")).split("×").map(Number);
    const zoom = Math.min(48, 0.92 * Math.min(box.width / width, box.height / height));
    return {
      x: box.x + box.width / 2 + (x + 0.5 - width / 2) * zoom,
      y: box.y + box.height / 2 + (y + 0.5 - height / 2) * zoom,
    };
  };
  const drag = async (from, to = from, button = "left") => {
    const [start, end] = [await point(...from), await point(...to)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down({ button });
    await page.mouse.move(end.x, end.y);
    await page.mouse.up({ button });
  };
  const resize = async (width, height, anchor = "The middle") => {
    await page.click("#resize");
    await page.fill("#width", String(width));
    await page.fill("#height", String(height));
    await page.selectOption("#anchor", { label: anchor });
    await page.click("#resizing .primary");
  };
  const saved = async () => {
    await Promise.all([page.waitForResponse(/save\?/), page.click("#save")]);
    await page.locator("#saved").waitFor();
    return file();
  };
  /** Paints one mountain, and waits until the draft is stored. */
  const raise = async (cell) => {
    await keys("[ 3");
    await Promise.all([page.waitForResponse(/store\?/), drag(cell)]);
  };
  /** Reloads, also with unsaved work. */
  const reload = async () => {
    const accept = (dialog) => dialog.accept();
    page.on("dialog", accept);
    await page.reload();
    page.off("dialog", accept);
  };
  return { page, keys, point, drag, resize, saved, raise, reload };
}
