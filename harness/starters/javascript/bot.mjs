// An Explorandum bot that walks to the nearest land that it has seen only from afar.
//
// Print debug output with console.error; `--logs DIR` keeps it.

import { createInterface } from "node:readline";

/** @typedef {{ x: number, y: number, first: string }} Route A cell, and the first step to it. */

// In the order of the `around` field.
const STEPS = [
  { name: "N", dx: 0, dy: -1 },
  { name: "NE", dx: 1, dy: -1 },
  { name: "E", dx: 1, dy: 0 },
  { name: "SE", dx: 1, dy: 1 },
  { name: "S", dx: 0, dy: 1 },
  { name: "SW", dx: -1, dy: 1 },
  { name: "W", dx: -1, dy: 0 },
  { name: "NW", dx: -1, dy: -1 },
];
const STRAIGHT_FIRST = [...STEPS].sort((a, b) => a.name.length - b.name.length);

// How well a land cell is known. Water, mountains and unseen cells stay at 0.
const [FAR, NEAR, WALKED] = [1, 2, 3];

const REACH = 4160; // No coordinate is further from 0.
const SIDE = 2 * REACH + 1;
const SEARCH_LIMIT = 20_000; // Cells in one search, so that a move is in time on any map.

/** @type {(x: number, y: number) => number} */
const index = (x, y) => (y + REACH) * SIDE + x + REACH;

/** What the bot knows in one game. Cells are relative to where it landed. */
class Explorer {
  /** @param {number} radius */
  constructor(radius) {
    this.radius = radius;
    this.near = Math.min(Math.floor(radius / 2), 3); // Land seen from this many steps is NEAR.
    this.levels = new Uint8Array(SIDE * SIDE);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} level
   */
  learn(x, y, level) {
    this.levels[index(x, y)] = Math.max(this.levels[index(x, y)], level);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} around
   * @param {string} view
   */
  remember(x, y, around, view) {
    this.learn(x, y, WALKED);
    STEPS.forEach(({ dx, dy }, i) => {
      if (around[i] === ".") this.learn(x + dx, y + dy, FAR);
    });
    const rows = view.split("/");
    for (let dy = -this.radius; dy <= this.radius; dy++) {
      for (let dx = -this.radius; dx <= this.radius; dx++) {
        if (rows[dy + this.radius][dx + this.radius] !== ".") continue;
        const isNear = Math.abs(dx) <= this.near && Math.abs(dy) <= this.near;
        this.learn(x + dx, y + dy, isNear ? NEAR : FAR);
      }
    }
  }

  /**
   * The route to the nearest cell of this level, by breadth-first search.
   * @param {number} x
   * @param {number} y
   * @param {number} level
   * @returns {Route | undefined}
   */
  search(x, y, level) {
    const queue = [{ x, y, first: "" }];
    const queued = new Set([index(x, y)]);
    for (let head = 0; head < queue.length && queue.length < SEARCH_LIMIT; head++) {
      const route = queue[head];
      if (this.levels[index(route.x, route.y)] === level) return route;
      for (const { name, dx, dy } of STRAIGHT_FIRST) {
        const cell = index(route.x + dx, route.y + dy);
        if (this.levels[cell] > 0 && !queued.has(cell)) {
          queued.add(cell);
          queue.push({ x: route.x + dx, y: route.y + dy, first: route.first || name });
        }
      }
    }
    return undefined;
  }

  /**
   * The answer to a `turn` line.
   * @param {Record<string, string>} fields
   * @returns {string}
   */
  turn(fields) {
    const [x, y] = [Number(fields.x), Number(fields.y)];
    this.remember(x, y, fields.around, fields.view);
    const route = this.search(x, y, FAR) ?? this.search(x, y, NEAR);
    if (!route) return "retire";
    console.log(`note heading for ${route.x},${route.y}`);
    console.log(`mark ${route.x} ${route.y} red`);
    return `move ${route.first} hour=${fields.hour}`;
  }
}

/** @type {Explorer | undefined} */
let explorer;
// console.log needs no flush.
for await (const line of createInterface({ input: process.stdin })) {
  const [keyword, ...words] = line.split(" ");
  /** @type {Record<string, string>} */
  const fields = Object.fromEntries(words.map((word) => word.split("=")));
  if (keyword === "hello") {
    explorer = new Explorer(Number(fields.radius));
    console.log("ready");
  } else if (keyword === "turn" && explorer) {
    console.log(explorer.turn(fields));
  }
}
