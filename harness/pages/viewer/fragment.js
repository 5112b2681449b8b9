// Keeps the session in the URL:
// `#hour=120&fog=2&finding=2,0&cell=14,9&at=20,15,24&trails=whole&lost`.

import { TRAILS } from "./session.js";

/** @import { Session } from "./session.js" */

/** Browsers refuse a page that rewrites its address much more often. */
const SAVE_EVERY_MS = 350;

/** @param {Session} session */
function restoreFragment(session) {
  const { camera, game } = session;
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key @param {number} count */
  const numbers = (key, count) => {
    const found = fields.get(key)?.split(",").map(parseFloat);
    return found?.length === count && found.every(Number.isFinite) ? found : null;
  };
  const [cell, at] = [numbers("cell", 2), numbers("at", 3)];
  session.goTo(game.frameAt(numbers("hour", 1)?.[0] ?? 0));
  session.showFog(numbers("fog", 1)?.[0] ?? -1);
  session.showsLosses = fields.has("lost");
  session.trails = TRAILS.find((kind) => kind === fields.get("trails")) ?? TRAILS[0];
  session.selected = null;
  const [seat, rank] = numbers("finding", 2) ?? [-1, -1];
  const player = game.players[seat];
  const selected = player?.findings[rank] && session.select(player, player.findings[rank]);
  if (at) camera.place(at[0], at[1], at[2]);
  else camera.frame(selected?.box ?? camera.whole);
  session.inspected = null;
  if (cell) session.inspect(cell[0], cell[1]);
  // The address may come from a larger screen than this.
  if (session.inspected && !camera.isFitted) camera.reveal(session.inspected);
  if (selected) session.scrollTo("stage", "start");
  else if (cell) session.scrollTo("stage", "nearest");
}

/** @param {Session} session */
function fragmentOf({ camera, fog, hour, inspected, selected, showsLosses, trails }) {
  const at = [camera.x, camera.y, camera.scale].map((number) => Number(number.toFixed(2)));
  const isDefaultView = camera.framed === (selected?.box ?? camera.whole);
  const fields = [
    `#hour=${hour}`,
    fog && `fog=${fog.player.seat}`,
    selected && `finding=${selected.player.seat},${selected.rank}`,
    inspected && `cell=${inspected.x},${inspected.y}`,
    !isDefaultView && `at=${at.join()}`,
    trails !== TRAILS[0] && `trails=${trails}`,
    fog && showsLosses && "lost",
  ];
  return fields.filter(Boolean).join("&");
}

/** Follows the URL, and returns the painter that makes the URL follow. @param {Session} session */
export function fragmentPainter(session) {
  let followed = "";
  let timer = 0;
  const follow = () => {
    followed = location.hash;
    restoreFragment(session);
  };
  const save = () => {
    timer = 0;
    // The reader has just changed the address, and its event is on the way.
    if (location.hash !== followed) return;
    followed = fragmentOf(session);
    if (location.hash !== followed) history.replaceState(null, "", followed);
  };
  follow();
  session.on(window, "hashchange", follow);
  return () => void (timer ||= setTimeout(save, SAVE_EVERY_MS));
}
