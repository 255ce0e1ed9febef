// What the labs of m04 and m05 share: two splats, the first one the reader's.
import { turn } from "./camera.js";
import { drawArrows, drawOutline, upright } from "./guides.js";

export const ORANGE = 0;

export function pairOfSplats({ scene, settings }) {
  const { center, color, opacity } = scene;
  const { scale_x, scale_y, scale_z, about } = settings;
  const rotation = turn(scene.turnAxes[about], settings.turn);
  return {
    center,
    color,
    opacity,
    scale: scene.scale.with(ORANGE, [scale_x, scale_y, scale_z]),
    rotation: scene.rotation.with(ORANGE, rotation),
  };
}

/** One row of glsl/ellipse.vert's outputs: its three projected axes. */
export function drawAxes(frame, { center_px, axes_px }) {
  const names = ["d₁", "d₂", "d₃"];
  drawArrows(frame, center_px, axes_px, frame.scene.axisColors, names);
}

export function drawBoxes(frame, { center_px, box_px }, color) {
  center_px.forEach((center, i) => {
    drawOutline(frame, center, upright(box_px[i]), color);
  });
}
