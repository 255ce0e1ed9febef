// The built-in island: the same quad, once for each splat.
import { drawRing } from "./core/guides.js";
import { backToFront, pick, row } from "./core/rows.js";

export function draw(frame) {
  const { gpu, scene, settings, camera } = frame;
  const { center, color, opacity, noTurn } = scene;
  const scale = scene.scale.map((sigma) => sigma * settings.shrink);
  const rotation = settings.rotate
    ? scene.rotation
    : scene.rotation.map((_, i) => noTurn[i % noTurn.length]);
  const splats = { center, scale, rotation, color, opacity };
  const order = backToFront(frame, center);
  gpu.drawQuads("m06.vert", "m06.frag", camera, pick(splats, order));

  const one = pick(splats, [settings.follow], order.length);
  const ellipse = row(gpu.evaluate("glsl/ellipse.vert", camera, one), 0);
  if (settings.ring) drawRing(frame, ellipse.center_px);
  return {
    count: order.length,
    rotation: [...one.rotation],
    matrix: gpu.evaluate("glsl/rotation.vert", {}, one).by_rows[0],
    scale: [...one.scale],
    covariance: ellipse.covariance,
    place: order.indexOf(settings.follow) + 1,
  };
}
