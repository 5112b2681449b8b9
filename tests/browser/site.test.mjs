// The standings, and the site that leads from them to an entrant's games.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import test from "node:test";

import { testDir, open } from "./support.mjs";

const LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff_Jr_W";
const PHONE = { width: 360, height: 740, hasTouch: true };

function site(t) {
  const { path, run } = testDir(t);
  writeFileSync(path("crash.sh"), "read hello; echo ready; read turn; echo oops >&2; exit 3");
  const bots = { [LONG_NAME]: "random", Ada: "frontier", Bo: "coast", Cy: "crash.sh" };
  const entry = ([name, command]) => `[[entrant]]\nname = "${name}"\ncommand = "${command}"\n`;
  writeFileSync(path("roster.toml"), Object.entries(bots).map(entry).join(""));
  const settings = "--map haven --map gen:lakes,seed=4..5 --hours 100 --rounds 2 --seed 1 --out t";
  run("tournament", "--roster", "roster.toml", ...settings.split(" "));
  run("standings", "t", "--site", "site");
  return { path, run };
}

const scrollsSideways = (page) => page.evaluate("document.documentElement.scrollWidth > innerWidth");

/** As WCAG defines it, for two `rgb()` colours. */
function contrast(...colours) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [dark, light] = colours
    .map((colour) => colour.match(/[\d.]+/g).map((part) => linear(part / 255)))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue)
    .sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

for (const colorScheme of ["light", "dark"]) {
  test(`a student finds the worst game on a phone, in the ${colorScheme} theme`, async (t) => {
    const { path, run } = site(t);
    const { page, problems } = await open(t, path("site/index.html"), { ...PHONE, colorScheme });
    const style = (selector, property) =>
      page.evaluate(`getComputedStyle(document.querySelector("${selector}")).${property}`);
    const paper = await style("body", "backgroundColor");
    const [bar, whisker] = [await style("rect", "fill"), await style("line", "stroke")];
    assert.equal(contrast(paper, "rgb(0, 0, 0)") > 10, colorScheme === "light");
    assert.ok(Math.min(contrast(bar, paper), contrast(whisker, paper), contrast(whisker, bar)) >= 3);
    assert.notEqual(await style("a.failed", "color"), await style("[title=Failures]", "color"));

    assert.ok(!(await scrollsSideways(page)));
    await page.getByRole("link", { name: LONG_NAME }).first().tap();
    await page.getByRole("heading", { name: "Review" }).waitFor();
    assert.ok(!(await scrollsSideways(page)));
    const link = page.locator("h2:text('Worst games') + ol a").first();
    const number = (await link.textContent()).match(/\d+/)[0];
    const review = JSON.parse(run("review", "t", "--entrant", LONG_NAME, "--json"));
    assert.equal(Number(number), review.worst_games[0].game);
    await link.tap();
    await page.locator("canvas").first().waitFor();
    await page.getByText(LONG_NAME).filter({ visible: true }).first().waitFor();
    assert.ok(page.url().includes(`games/${number}.html`) && !(await scrollsSideways(page)));
    const inSite = (problem) => problem.startsWith("requested file:") && problem.includes("/site/");
    assert.deepEqual(problems.filter((problem) => !inSite(problem)), []);
  });
}

test("the table of settings is readable on a phone, and marks the weak ones", async (t) => {
  const { path, run } = site(t);
  const { page } = await open(t, path("site/entrants/1-ada.html"), PHONE);
  const table = page.locator("table.settings");
  assert.ok((await table.boundingBox()).y < (await page.locator("h2:text('Review')").boundingBox()).y);
  assert.ok((await table.locator("td").first().boundingBox()).width >= 150);
  assert.ok(!(await scrollsSideways(page)));
  const [weakest] = JSON.parse(run("review", "t", "--entrant", "Ada", "--json")).weakest_settings;
  const rows = await table.locator("tbody tr").allTextContents();
  assert.ok(rows[0].includes("weak") && rows[0].includes(`${(100 * weakest.mean).toFixed(1)}%`));
  assert.ok(!rows.at(-1).includes("weak"));
});

test("a game's page says which game and map it is, and leads back", async (t) => {
  const { path } = site(t);
  const { page } = await open(t, path("site/entrants/1-ada.html"), PHONE);
  const links = await page.locator(".games a").evaluateAll((all) => all.map((a) => [a.href, a.text]));
  assert.ok(links.some(([, text]) => text.includes("#")));
  for (const [address, text] of links) {
    await page.goto(address);
    await page.getByRole("heading", { name: text.split(" at range")[0], exact: true }).waitFor();
  }
  await page.getByRole("link", { name: "Standings" }).tap();
  await page.getByRole("heading", { name: "Overall" }).waitFor();
});

for (const [media, width] of [
  ["screen", 360],
  ["screen", 850],
  ["print", 718],
]) {
  test(`rank, a long name and score stay together in ${media} at ${width} px`, async (t) => {
    const { page } = await open(t, site(t).path("t/standings.html"), { width });
    await page.emulateMedia({ media });
    const cells = page.locator("tr", { hasText: LONG_NAME }).first().locator("td");
    const [rank, name, score] = await Promise.all([0, 1, 2].map((n) => cells.nth(n).boundingBox()));
    assert.ok(rank.x >= 0 && score.x + score.width <= width && !(await scrollsSideways(page)));
    assert.ok(rank.y === name.y && name.y === score.y && name.width >= 150);
  });
}
