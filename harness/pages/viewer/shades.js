// The pixel for each claim, on each terrain, in each level of fog.

import { SEATS } from "./claims.js";
import { WATER } from "./grid.js";

/** @import { Rgb } from "./dom.js" */
/** @import { Header } from "./game.js" */

/** @type {Rgb} */
export const NIGHT = [5, 7, 11];
/** How much of its owner's colour a claim from the edge of sight has, on land and at sea. */
const FAINTEST = { ground: 0.42, water: 0.3 };
/** How much night lies on a cell that is in sight, remembered and unseen. */
const DARKNESS = [0, 0.55, 1];

/** @param {Rgb} from @param {Rgb} to @param {number} share */
export const mix = (from, to, share) =>
  /** @type {Rgb} */ (from.map((value, index) => value + (to[index] - value) * share));

/** @param {Header} header @param {number} terrain @param {number} claim */
function colourOf(header, terrain, claim) {
  const bare = header.terrains[terrain];
  const owner = header.players[claim % SEATS];
  if (claim < SEATS || !owner) return bare;
  const squared = header.distances[Math.floor(claim / SEATS) - 1];
  const farness = Math.sqrt(squared) / Math.max(header.range, 1);
  const faintest = terrain === WATER ? FAINTEST.water : FAINTEST.ground;
  return mix(bare, owner.tints[terrain], 1 - (1 - faintest) * farness);
}

/** Indexed by `3 * level + terrain`, and then by claim. @param {Header} header */
export function shadesFor(header) {
  const claims = (header.distances.length + 1) * SEATS;
  return DARKNESS.flatMap((darkness) =>
    header.terrains.map((_, terrain) => {
      const bytes = new Uint8ClampedArray(4 * claims).fill(255);
      for (let claim = 0; claim < claims; claim++) {
        bytes.set(mix(colourOf(header, terrain, claim), NIGHT, darkness), 4 * claim);
      }
      return new Uint32Array(bytes.buffer);
    }),
  );
}
