// Runs the real binary, and opens the pages that it writes in headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

// Only `require` finds packages through NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

const BINARY =
  process.env.EXPLORANDUM ??
  fileURLToPath(new URL("../../target/release/explorandum", import.meta.url));

/** An empty folder that lasts as long as the test. */
export function testDir(test) {
  const folder = mkdtempSync(join(tmpdir(), "explorandum-"));
  const stops = [];
  test.after(async () => {
    await Promise.all(stops.map((stop) => stop()));
    rmSync(folder, { recursive: true });
  });
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" };
  return {
    path: (name) => join(folder, name),
    run: (...words) => execFileSync(BINARY, words.map(String), options),
    /** Starts a command that serves a page. Its drafts go in the folder too. */
    async serve(...words) {
      const env = { ...process.env, XDG_STATE_HOME: join(folder, "state") };
      const command = spawn(BINARY, words, { ...options, env });
      const ended = once(command, "exit");
      const stop = () => (command.kill("SIGKILL"), ended);
      stops.push(stop);
      const [said] = await once(command.stdout, "data");
      return { address: String(said).match(/http:\S+/)[0], stop };
    },
  };
}

/** A page, and a list that collects its console errors and its requests for anything else. */
export async function open(test, file, { fragment = "", width = 1280, height = 800, ...device } = {}) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width, height }, ...device });
  const address = file.startsWith("http:") ? file : pathToFileURL(file).href;
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => {
    const target = request.url().split("#")[0];
    if (!target.startsWith(address) && !/^(data|blob):/.test(target)) problems.push(`requested ${target}`);
  });
  await page.goto(address + fragment);
  return { page, problems };
}
