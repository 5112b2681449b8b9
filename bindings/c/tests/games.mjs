// Plays a game between copies of twin.py in WebAssembly, records it and prints its digest.
//
//     node games.mjs MODULE.wasm MAP.bin RANGE PLAYERS dealt|shared HOURS SEED REPLAY

import { readFileSync, writeFileSync } from "node:fs";

const [PAGE, CELL, GAME_OVER, WAIT] = [65536, 65536, 12, 8];
// The offsets in ExplorandumTurn.
const [HOUR, AROUND, RIVAL_COUNT] = [4, 16, 24];

const [module, mapFile, range, players, starts, hours, seed, replayFile] = process.argv.slice(2);
const { exports } = (await WebAssembly.instantiate(readFileSync(module))).instance;
const heap = /** @type {WebAssembly.Memory} */ (exports.memory);
const engine = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (exports);

const memory = () => Buffer.from(heap.buffer);

/** @param {number} size */
const allocate = (size) => heap.grow(Math.ceil(size / PAGE)) * PAGE;

/** @param {Uint8Array} bytes */
function copyIn(bytes) {
  const start = allocate(bytes.length);
  memory().set(bytes, start);
  return start;
}

/** @param {number} status */
function check(status) {
  const text = engine.explorandum_message(status);
  if (status) throw new Error(memory().toString("utf8", text, memory().indexOf(0, text)));
}

const result = allocate(PAGE);

/**
 * Calls a function whose last parameter receives a size or a handle, and returns that.
 * @param {string} name
 * @param {(number | bigint)[]} values
 */
function get(name, ...values) {
  check(engine[`explorandum_${name}`](...values, result));
  return memory().readUInt32LE(result);
}

/**
 * @param {Buffer} turn
 * @param {Buffer} view
 */
function choose(turn, view) {
  const water = view.toString().split("~").length - 1;
  const first = (turn.readUInt32LE(HOUR) >> 4) + (water >> 3) + turn.readUInt32LE(RIVAL_COUNT);
  const ways = Array.from({ length: 8 }, (_, turned) => (first + turned) % 8);
  return ways.find((way) => turn[AROUND + way] === ".".charCodeAt(0)) ?? WAIT;
}

const map = readFileSync(mapFile);
const islandSize = get("island_size", +range * CELL);
const island = get("island_load", copyIn(map), map.length, +range * CELL, allocate(islandSize), islandSize);
const gameSize = get("game_size", island, +players);
const settings = [+players, starts === "shared" ? 1 : 0, +hours, BigInt(seed)];
const game = get("game_start", island, ...settings, allocate(gameSize), gameSize);

const [mapName, twin] = ["map\0", "twin\0"].map((name) => copyIn(Buffer.from(name)));
const names = copyIn(new Uint8Array(new Uint32Array(+players).fill(twin).buffer));
const room = get("record_size", game, mapName, names);
const replay = allocate(room);
check(engine.explorandum_record_to_buffer(game, mapName, names, replay, room));

const area = (2 * Math.floor(+range) + 1) ** 2;
const view = allocate(area);
while (engine.explorandum_game_observe(game, result) !== GAME_OVER) {
  check(engine.explorandum_game_view(game, view, area));
  const move = choose(memory().subarray(result), memory().subarray(view, view + area));
  check(engine.explorandum_game_move(game, move));
}
check(engine.explorandum_game_score(game, result));
console.log(memory().readBigUInt64LE(result).toString(16).padStart(16, "0"));
writeFileSync(replayFile, memory().subarray(replay, replay + get("record_finish", game)));
