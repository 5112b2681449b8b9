// The picture of the island, layer by layer.

import { find, sharpPen } from "./dom.js";
import { paintFigures } from "./figures.js";
import { Ground } from "./ground.js";
import { paintOutlines } from "./outlines.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function islandPainter(session) {
  const { camera } = session;
  const canvas = find("island", HTMLCanvasElement);
  const ground = new Ground(session);
  const measure = () => {
    const { inspected } = session;
    const wasShown = inspected && camera.shows(inspected);
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    if (wasShown) camera.reveal(inspected);
    session.repaint();
  };
  measure();
  new ResizeObserver(measure).observe(canvas);
  return () => {
    const pen = sharpPen(canvas, camera.width, camera.height);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    ground.paint(pen);
    paintOutlines(pen, session);
    paintFigures(pen, session);
  };
}
