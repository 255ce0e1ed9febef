// The covariance's eigenvectors stretch a quad that hugs the ellipse.
import { times } from "./core/camera.js";
import { drawArrows, drawGround, drawOutline } from "./core/guides.js";
import { ORANGE, drawAxes, drawBoxes, pairOfSplats } from "./core/pair.js";
import { backToFront, pick, row } from "./core/rows.js";

const FAINT = [1, 1, 1, 0.35];
const area = ([width, height]) => width * height;

export function draw(frame) {
  const { gpu, scene, settings, camera } = frame;
  const splats = pairOfSplats(frame);
  drawGround(frame);
  // m05's splats cannot turn. m06.vert is m05.vert with a quaternion.
  const vertex = settings.turn === 0 ? "m05.vert" : "m06.vert";
  const order = backToFront(frame, splats.center);
  gpu.drawQuads(vertex, "m01.frag", camera, pick(splats, order));

  const ellipses = gpu.evaluate("glsl/ellipse.vert", camera, splats);
  const quads = ellipses.ellipse_px.map((axes) =>
    axes.map((axis) => times(axis, scene.quadSigmas)));
  const orange = row(ellipses, ORANGE);
  if (settings.boxes) drawBoxes(frame, ellipses, FAINT);
  if (settings.quads) {
    quads.forEach((quad, i) => drawOutline(frame, ellipses.center_px[i], quad));
    const names = ["3√λ₁", "3√λ₂"];
    drawArrows(frame, orange.center_px, quads[ORANGE], scene.longAndShort, names);
  }
  if (settings.axes) drawAxes(frame, orange);

  const reach_px = quads[ORANGE].map((axis) => Math.hypot(...axis));
  const share = (100 * area(reach_px)) / area(orange.box_px);
  const [d1, d2, d3] = orange.axes_px;
  return { ...orange, d1, d2, d3, reach_px, share };
}
