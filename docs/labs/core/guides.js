// Lines that explain a picture, as in shared/app/guides.py.
import { apply, plus, times } from "./camera.js";

const THIN_PX = 1.2;
const RING_PX = 9;
const RING_SIDES = 64;
const TAG_GAP_PX = 2 * RING_PX; // clear of a ring
const SHADOW = [0, 0, 0, 0.6]; // under a line that must show on any colour
const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const CIRCLE = Array.from({ length: RING_SIDES }, (_, i) => {
  const angle = (2 * Math.PI * i) / RING_SIDES;
  return [Math.cos(angle), Math.sin(angle)];
});

/** One colour for each line, from one for all or one each. */
const each = (color, lines) =>
  Array.isArray(color[0]) ? color : lines.map(() => color);

/** Uniforms that draw lines in the target's own pixels, to keep them sharp. */
export function pen({ gpu, scene, camera }, width) {
  const viewport = times(scene.viewport, gpu.density);
  return { ...camera, viewport, width_px: width * gpu.density };
}

/** Lines between world points, projected exactly. */
export function drawLines(frame, start, end, color, width = THIN_PX) {
  frame.gpu.drawQuads("glsl/line.vert", "app/segment.frag", pen(frame, width), {
    start, end, color: each(color, start),
  });
}

export function drawLinesPx(frame, start, end, color, width = THIN_PX) {
  const { gpu } = frame;
  gpu.drawQuads("app/segment.vert", "app/segment.frag", pen(frame, width), {
    start_px: start.map((px) => times(px, gpu.density)),
    end_px: end.map((px) => times(px, gpu.density)),
    color: each(color, start),
  });
}

export function drawGround(frame) {
  const { groundLines, groundY, groundColor } = frame.scene;
  const edge = groundLines.at(-1);
  const ends = (side) => [
    ...groundLines.map((x) => [x, groundY, side]),
    ...groundLines.map((z) => [side, groundY, z]),
  ];
  drawLines(frame, ends(-edge), ends(edge), groundColor);
}

function drawLoop(frame, shape, center, axes, color, width) {
  const corners = shape.map((corner) => plus(center, apply(axes, corner)));
  const before = corners.map((_, i) => corners.at(i - 1));
  drawLinesPx(frame, corners, before, color, width);
}

/** The two half sides of an upright box. */
export const upright = ([x, y]) => [[x, 0], [0, y]];

/** A quad around a pixel, with two half sides. */
export function drawOutline(frame, center, axes, color = frame.scene.white) {
  drawLoop(frame, SQUARE, center, axes, color);
}

/** An ellipse around a pixel, with two half axes. */
export function drawEllipse(frame, center, axes, color = frame.scene.white) {
  drawLoop(frame, CIRCLE, center, axes, color);
}

/** Point out a pixel. */
export function drawRing(frame, center) {
  const axes = upright([RING_PX, RING_PX]);
  drawLoop(frame, CIRCLE, center, axes, SHADOW, 4);
  drawLoop(frame, CIRCLE, center, axes, frame.scene.white, 2);
}

/** Write `text` just past the end of an arrow. */
export function tagEnd(frame, center, arrow, text, color) {
  const past = 1 + TAG_GAP_PX / (Math.hypot(...arrow) || 1);
  frame.tags.push({ text, px: plus(center, times(arrow, past)), color });
}

/** Named lines from a pixel, each in its own colour. */
export function drawArrows(frame, center, arrows, colors, names) {
  const start = arrows.map(() => center);
  const end = arrows.map((arrow) => plus(center, arrow));
  const opaque = colors.map((color) => [...color.slice(0, 3), 1]);
  drawLinesPx(frame, start, end, SHADOW, 5);
  drawLinesPx(frame, start, end, opaque, 2.5);
  arrows.forEach((arrow, i) => tagEnd(frame, center, arrow, names[i], colors[i]));
}
