// Draws the cells in view, so a frame costs no more on a large map than on a small one.

import { clamp } from "./camera.js";
import { brushRows } from "./grid.js";
import { ARRIVAL, LAND, MOUNTAIN, START, WATER } from "./page.js";

/** @import { Camera } from "./camera.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Cell, Grid } from "./grid.js" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */

/** Peaks, rings and the coast are drawn when cells are this large and this few. */
const DETAILED_ZOOM = 4;
const MAX_DETAILED_CELLS = 20_000;
const RULED_ZOOM = 12;
/** A mark's radius is at least this many pixels, so that it shows on the largest map. */
const MIN_MARK_RADIUS = 8;

const pixelOf = (/** @type {string} */ colour) =>
  Uint8Array.from([1, 3, 5, 7], (at) => parseInt(`${colour}ff`.slice(at, at + 2), 16));
const PIXELS = Uint32Array.from(
  START.colours,
  (colour) => new Uint32Array(pixelOf(colour).buffer)[0],
);
const scratch = document.createElement("canvas");

/** @param {Editor} editor */
export function draw({ camera, cursor, brushSize, marks }) {
  const [{ canvas, zoom }, grid, density] = [camera, camera.grid(), devicePixelRatio];
  canvas.width = Math.round(canvas.clientWidth * density);
  canvas.height = Math.round(canvas.clientHeight * density);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(zoom * density, 0, 0, zoom * density, camera.x * density, camera.y * density);
  const area = inView(camera);
  const cells = (area.right - area.left) * (area.bottom - area.top);
  const isDetailed = zoom >= DETAILED_ZOOM && cells <= MAX_DETAILED_CELLS;
  // Under its ring, an arrival point is land.
  drawCells(
    pen,
    grid,
    area,
    zoom,
    isDetailed ? PIXELS.slice().fill(PIXELS[LAND], ARRIVAL) : PIXELS,
  );
  if (zoom >= RULED_ZOOM) outline(pen, ruling(area), "#ffffff12", 1 / zoom);
  if (isDetailed) drawDetails(pen, grid, area);
  const edge = new Path2D(`M0 0H${grid.width}V${grid.height}H0Z`);
  outline(pen, edge, "#8fa9c766", 1 / zoom);
  drawMarks(pen, marks, zoom);
  if (cursor) drawBrush(pen, cursor, brushSize, zoom);
}

/** @param {Camera} camera @returns {Area} */
function inView(camera) {
  const { width, height } = camera.grid();
  const first = camera.cellAt({ x: 0, y: 0 });
  const last = camera.cellAt({ x: camera.canvas.clientWidth, y: camera.canvas.clientHeight });
  const [left, right] = [first.x, last.x + 1].map((x) => clamp(x, 0, width));
  const [top, bottom] = [first.y, last.y + 1].map((y) => clamp(y, 0, height));
  return { left, top, right, bottom };
}

/** @param {Pen} pen @param {Grid} grid @param {Area} area @param {number} zoom
 * @param {Uint32Array} colours */
function drawCells(pen, grid, { left, top, right, bottom }, zoom, colours) {
  const stride = Math.ceil(1 / zoom);
  const [columns, rows] = [right - left, bottom - top].map((cells) => Math.ceil(cells / stride));
  if (columns === 0 || rows === 0) return;
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < rows; y++) {
    const start = (top + y * stride) * grid.width + left;
    for (let x = 0; x < columns; x++)
      pixels[y * columns + x] = colours[grid.cells[start + x * stride]];
  }
  [scratch.width, scratch.height] = [columns, rows];
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(scratch, left, top, right - left, bottom - top);
}

/** @param {Area} area */
function ruling({ left, top, right, bottom }) {
  let lines = "";
  for (let x = left; x < right; x++) lines += `M${x} ${top}V${bottom}`;
  for (let y = top; y < bottom; y++) lines += `M${left} ${y}H${right}`;
  return new Path2D(lines);
}

/** @param {Pen} pen @param {Grid} grid @param {Area} area */
function drawDetails(pen, grid, { left, top, right, bottom }) {
  const isWet = (/** @type {number} */ x, /** @type {number} */ y) => grid.at(x, y) === WATER;
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      if (grid.at(x, y) === MOUNTAIN) drawPeak(pen, x, y);
      if (grid.at(x, y) === ARRIVAL) drawRing(pen, x, y);
      pen.fillStyle = "#cfe6f2";
      if (isWet(x, y) !== isWet(x - 1, y)) pen.fillRect(x - 0.04, y - 0.04, 0.08, 1.08);
      if (isWet(x, y) !== isWet(x, y - 1)) pen.fillRect(x - 0.04, y - 0.04, 1.08, 0.08);
    }
  }
}

/** @param {Pen} pen @param {number} x @param {number} y */
function drawPeak(pen, x, y) {
  for (const foot of [0.08, 0.92]) {
    pen.fillStyle = foot < 0.5 ? "#ffffff80" : "#00000059";
    pen.beginPath();
    pen.moveTo(x + 0.5, y + 0.14);
    pen.lineTo(x + foot, y + 0.86);
    pen.lineTo(x + 0.58, y + 0.86);
    pen.fill();
  }
}

/** @param {Pen} pen @param {number} x @param {number} y */
function drawRing(pen, x, y) {
  ["#2a1d05", "#fff", START.colours[ARRIVAL]].forEach((colour, ring) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x + 0.5, y + 0.5, [0.46, 0.4, 0.27][ring], 0, 2 * Math.PI);
    pen.fill();
  });
}

/** @param {Pen} pen @param {number[][]} marks @param {number} zoom */
function drawMarks(pen, marks, zoom) {
  const radius = Math.max(0.7, MIN_MARK_RADIUS / zoom);
  for (const [x, y] of marks) {
    const circle = new Path2D();
    circle.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
    outline(pen, circle, "#fff", 6 / zoom);
    outline(pen, circle, "#e0102f", 4 / zoom);
  }
}

/** @param {Pen} pen @param {Cell} cursor @param {number} size @param {number} zoom */
function drawBrush(pen, { x, y }, size, zoom) {
  const rows = brushRows(size);
  const east = rows.map(({ down, reach }) => `${x + reach + 1} ${y + down}v1`);
  const west = rows.map(({ down, reach }) => `${x - reach} ${y + down + 1}v-1`).reverse();
  const shape = new Path2D(`M${[...east, ...west].join("L")}Z`);
  outline(pen, shape, "#000a", 4 / zoom);
  outline(pen, shape, "#fff", 2 / zoom);
}

/** @param {Pen} pen @param {Path2D} path @param {string} colour @param {number} width */
function outline(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}
