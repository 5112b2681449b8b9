// What the reader has chosen to look at, and the clock that plays the game.

import { Camera } from "./camera.js";
import { clamp, part } from "./dom.js";
import { Fog } from "./fog.js";
import { SelectedFinding } from "./trail.js";

/** @import { Finding, Game, Player } from "./game.js" */

export const TRAILS = ["recent", "whole", "none"];
/** At the first speed, a game takes no longer than this. */
const SECONDS_A_GAME = 40;

export class Session {
  frame = 0;
  isPlaying = false;
  trails = TRAILS[0];
  /** @type {Fog | null} */
  fog = null;
  /** Whether the fog lights the cells that the explorer saw and lost, and not those in sight. */
  showsLosses = false;
  /** The cell in the inspector. @type {{x: number, y: number} | null} */
  inspected = null;
  /** @type {SelectedFinding | null} */
  selected = null;
  /** Each is called once for a picture, however many changes led to it. @type {(() => void)[]} */
  painters = [];
  /** The hour with its fraction, while playing. */
  #clock = 0;
  #lastTick = 0;
  #isPaintDue = false;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.camera = new Camera(game.grid);
    const { hours, step } = game.header;
    const round = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
    /** In hours a second. */
    this.speeds = round.filter((speed) => speed <= Math.max(hours / 2, 20));
    const wanted = Math.max(hours / SECONDS_A_GAME, step, 5);
    this.speed = this.speeds.find((speed) => speed >= wanted) ?? Math.max(...this.speeds);
  }

  get hour() {
    return this.game.hourOf(this.frame);
  }

  /** Pauses on a frame. @param {number} frame */
  goTo(frame) {
    this.frame = clamp(frame, 0, this.game.lastFrame);
    this.isPlaying = false;
  }

  togglePlay() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.frame === this.game.lastFrame) this.frame = 0;
    this.#clock = this.hour;
    this.#lastTick = performance.now();
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed = this.speeds[this.speeds.indexOf(this.speed) + notches] ?? this.speed;
  }

  /** Any number that is not a seat lifts the fog. @param {number} seat */
  showFog(seat) {
    const player = this.game.players[seat];
    if (player !== this.fog?.player) this.fog = player ? new Fog(this.game, player) : null;
    if (player && player !== this.selected?.player) this.selected = null;
  }

  /** @param {Player} player @param {Finding} finding */
  select(player, finding) {
    this.selected = new SelectedFinding(this.game, player, finding);
    return this.selected;
  }

  /** Losses are somebody's, so the first seat is chosen if none is. */
  toggleLosses() {
    this.showsLosses = !(this.showsLosses && this.fog);
    if (!this.fog) this.showFog(0);
  }

  /** @param {number} x @param {number} y */
  inspect(x, y) {
    this.inspected = { x: Math.floor(x), y: Math.floor(y) };
  }

  /** Moves the inspector's cursor, or starts it in the middle.
   * @param {number} east @param {number} south */
  moveCursor(east, south) {
    const { camera, inspected } = this;
    if (!inspected) return this.inspect(camera.x, camera.y);
    const x = clamp(inspected.x + east, camera.whole.west, camera.whole.east - 1);
    const y = clamp(inspected.y + south, camera.whole.north, camera.whole.south - 1);
    this.inspect(x, y);
    camera.reveal({ x, y });
  }

  /** Scrolls an element into view after the next picture, which may show or move it.
   * @param {string} id @param {ScrollLogicalPosition} block */
  scrollTo(id, block) {
    this.repaint();
    requestAnimationFrame(() => part(id).scrollIntoView({ block }));
  }

  /**
   * Listens for an event that changes the session.
   * @template {keyof WindowEventMap} K
   * @param {EventTarget} target @param {K} type @param {(event: WindowEventMap[K]) => void} change
   */
  on(target, type, change) {
    const listener = (/** @type {Event} */ event) => {
      change(/** @type {WindowEventMap[K]} */ (event));
      this.repaint();
    };
    target.addEventListener(type, listener, { passive: false });
  }

  repaint() {
    if (!this.#isPaintDue) requestAnimationFrame(() => this.#paint());
    this.#isPaintDue = true;
  }

  #paint() {
    this.#isPaintDue = false;
    if (this.isPlaying) this.#tick();
    this.game.claims.seek(this.frame);
    this.fog?.seek(this.frame, this.showsLosses);
    for (const paint of this.painters) paint();
  }

  #tick() {
    const now = performance.now();
    // A hidden tab gets no ticks, and goes on from where it was.
    this.#clock += (this.speed * Math.min(now - this.#lastTick, 250)) / 1000;
    this.#lastTick = now;
    this.frame = this.game.frameAt(this.#clock);
    this.isPlaying = this.frame < this.game.lastFrame;
    this.repaint();
  }
}
