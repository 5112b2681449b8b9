// The chart of scores over time, which doubles as the scrubber's track.

import { clamp, css, find, grouped, sharpPen } from "./dom.js";
import { paintCross } from "./figures.js";
import { hasFailed } from "./game.js";

/** @import { Game, Player } from "./game.js" */
/** @import { Session } from "./session.js" */

const MARGIN = { left: 40, right: 28, top: 7, bottom: 18 };
const LABEL_PIXELS = 14;

/** The least of 1, 2, 5, 10 and so on that is no less than `least`. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** The whole game's curves, drawn once for each size. */
class Plot {
  sheet = document.createElement("canvas");

  /** @param {Game} game @param {number} width @param {number} height */
  constructor(game, width, height) {
    this.game = game;
    this.width = width;
    this.height = height;
    this.across = Math.max(1, width - MARGIN.left - MARGIN.right);
    const peaks = game.players.map((player) => player.cellsOwned.reduce((a, b) => Math.max(a, b)));
    this.mostCells = Math.max(1, ...peaks);
    const pen = sharpPen(this.sheet, width, height);
    Object.assign(pen, { font: "11px system-ui, sans-serif", textBaseline: "middle" });
    this.#paintAxes(pen);
    for (const player of game.players) this.#paintCurve(pen, player);
    this.#paintLetters(pen);
  }

  /** @param {number} hour */
  left(hour) {
    return MARGIN.left + (this.across * hour) / Math.max(1, this.game.header.hours);
  }

  /** @param {number} cells */
  top(cells) {
    return MARGIN.top + (this.height - MARGIN.top - MARGIN.bottom) * (1 - cells / this.mostCells);
  }

  /** @param {Player} player @param {number} frame @returns {[number, number]} */
  point(player, frame) {
    return [this.left(this.game.hourOf(frame)), this.top(player.cellsOwned[frame])];
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paintAxes(pen) {
    const { hours, available } = this.game.header;
    const onePercent = Math.max(1, available) / 100;
    const lines = clamp((this.height - MARGIN.top - MARGIN.bottom) / LABEL_PIXELS, 1, 4);
    const percents = roundStep(this.mostCells / onePercent / lines);
    pen.textAlign = "right";
    for (let percent = 0; percent * onePercent <= this.mostCells; percent += percents) {
      const top = Math.round(this.top(percent * onePercent));
      Object.assign(pen, { fillStyle: "#2c3746" }).fillRect(MARGIN.left, top, this.across, 1);
      pen.fillStyle = "#98a5b5";
      pen.fillText(`${Number(percent.toPrecision(2))}%`, MARGIN.left - 6, top, MARGIN.left - 6);
    }
    pen.textAlign = "center";
    const apart = roundStep(Math.max(1, (hours * 70) / this.across));
    for (let hour = 0; hour <= hours; hour += apart) {
      pen.fillText(grouped(hour), this.left(hour), this.height - 6, 2 * MARGIN.right);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Player} player */
  #paintCurve(pen, player) {
    const { lastFrame } = this.game;
    const stride = Math.ceil(lastFrame / this.across);
    pen.beginPath();
    for (let frame = 0; frame < lastFrame; frame += stride) {
      pen.lineTo(...this.point(player, frame));
    }
    pen.lineTo(...this.point(player, lastFrame));
    Object.assign(pen, { strokeStyle: css(player.colour), lineWidth: 1.75, lineJoin: "round" });
    pen.stroke();
  }

  /** At the end of each curve, where there is room. @param {CanvasRenderingContext2D} pen */
  #paintLetters(pen) {
    const ends = this.game.players.map((player) => {
      const [left, top] = this.point(player, this.game.lastFrame);
      return { letter: player.letter, left, top };
    });
    const lowest = [-Infinity, -Infinity];
    pen.fillStyle = "#e8ecf1";
    for (const { letter, left, top } of ends.sort((a, b) => a.top - b.top)) {
      const column = lowest.findIndex((taken) => top - taken >= 10);
      if (column < 0) continue;
      lowest[column] = top;
      pen.fillText(letter, left + 11 * (column + 1), top);
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {Session} session */
function paintCursor(pen, plot, { frame, game, hour, selected }) {
  const [left, bottom] = [plot.left(hour), plot.top(0)];
  const future = plot.left(game.header.hours) - left;
  Object.assign(pen, { fillStyle: "#121821a0" }).fillRect(left, 0, future, bottom);
  if (selected) {
    const [from, to] = selected.finding.hours.map((each) => plot.left(each));
    Object.assign(pen, { fillStyle: "#fffbe030" }).fillRect(from, 0, to - from, bottom);
  }
  Object.assign(pen, { fillStyle: "#e8ecf1" }).fillRect(left - 1, 0, 2, bottom + 3);
  for (const player of game.players) {
    pen.beginPath();
    pen.arc(...plot.point(player, frame), 3.5, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: css(player.colour) }).fill();
    if (hasFailed(player, Infinity)) {
      const failure = player.stopped ?? 0;
      paintCross(pen, plot.left(failure), plot.top(player.cellsOwned[game.frameAt(failure)]));
    }
  }
}

/** @param {Session} session */
export function chartPainter(session) {
  const canvas = find("chart", HTMLCanvasElement);
  const measure = () => new Plot(session.game, canvas.clientWidth, canvas.clientHeight);
  let plot = measure();
  new ResizeObserver(() => {
    plot = measure();
    session.repaint();
  }).observe(canvas);
  return () => {
    const pen = sharpPen(canvas, plot.width, plot.height);
    pen.clearRect(0, 0, plot.width, plot.height);
    pen.drawImage(plot.sheet, 0, 0, plot.width, plot.height);
    paintCursor(pen, plot, session);
  };
}
