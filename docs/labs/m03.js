// Three axes, projected by the derivative and exactly.
import { plus, times } from "./core/camera.js";
import { drawGround, drawLines, drawRing, pen, tagEnd } from "./core/guides.js";
import { row } from "./core/rows.js";

const EXACT_PX = 11;
const DERIVATIVE_PX = 3;

export function draw(frame) {
  const { gpu, scene, settings, camera } = frame;
  const { center, axisColors } = scene;
  const axes = scene.axes.map((axis) => times(axis, settings.stretch));
  const opposite = axes.map((axis) => times(axis, -1));
  drawGround(frame);
  if (settings.exact) {
    const tips = (arrows) => arrows.map((axis) => plus(center, axis));
    drawLines(frame, tips(opposite), tips(axes), scene.exactColors, EXACT_PX);
  }
  gpu.drawQuads("m03.vert", "app/segment.frag", pen(frame, DERIVATIVE_PX), {
    center: axes.map(() => center),
    axis: axes,
    color: axisColors,
  });

  const ends = gpu.evaluate("glsl/axis.vert", { ...camera, center }, {
    axis: [...axes, ...opposite],
  });
  [..."xyz"].forEach((name, i) => {
    const { center_px, axis_px, exact_px } = row(ends, i);
    const longer = Math.hypot(...axis_px) > Math.hypot(...exact_px);
    tagEnd(frame, center_px, longer ? axis_px : exact_px, name, axisColors[i]);
  });
  const followed = row(ends, settings.follow);
  drawRing(frame, plus(followed.center_px, followed.exact_px));
  return { ...followed, largest_px: Math.max(...ends.error_px) };
}
