// Three projected axes make one ellipse, and sampled points fall inside it.
import { times } from "./core/camera.js";
import { drawEllipse, drawGround, drawLinesPx } from "./core/guides.js";
import { ORANGE, drawAxes, drawBoxes, pairOfSplats } from "./core/pair.js";
import { backToFront, pick, row } from "./core/rows.js";

const SIGMAS = [1, 2, 3];
const DOT_PX = 2;
const CONIC_SHOWN = 1000; // its entries are thousandths, as its label says

export function draw(frame) {
  const { gpu, scene, settings, camera } = frame;
  const splats = pairOfSplats(frame);
  const ellipses = gpu.evaluate("glsl/ellipse.vert", camera, splats);
  const table = { ...splats, ...ellipses };
  drawGround(frame);
  const order = backToFront(frame, splats.center);
  gpu.drawQuads("m04.vert", "m04.frag", camera, pick(table, order));

  const orange = row(table, ORANGE);
  const dots = gpu.evaluate("glsl/dots.vert", { ...camera, ...orange }, {
    round_sample: scene.samples,
  });
  if (settings.dots) drawLinesPx(frame, dots.px, dots.px, scene.dotColor, DOT_PX);
  for (const sigmas of settings.rings ? SIGMAS : []) {
    const axes = orange.ellipse_px.map((axis) => times(axis, sigmas));
    drawEllipse(frame, orange.center_px, axes);
  }
  if (settings.boxes) drawBoxes(frame, ellipses);
  if (settings.axes) drawAxes(frame, orange);

  const percentWithin = (limit) =>
    (100 * dots.sigmas.filter((sigmas) => sigmas <= limit).length) /
    dots.sigmas.length;
  const [d1, d2, d3] = orange.axes_px;
  return {
    ...orange, d1, d2, d3,
    conic: times(orange.conic.flat(), CONIC_SHOWN),
    inside: SIGMAS.map(percentWithin),
  };
}
