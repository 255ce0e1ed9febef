// Two blobs, and the layers that make one pixel's colour.
import { drawOutline, drawRing, upright } from "./core/guides.js";
import { pick } from "./core/rows.js";

export const point = ([x, y]) => ({ x: Math.floor(x), y: Math.floor(y) });

export function draw(frame) {
  const { gpu, scene, settings } = frame;
  const blobs = {
    center_px: scene.center_px,
    sigma_px: [settings.sigma_0, settings.sigma_1],
    color: scene.color,
    opacity: [settings.opacity_0, settings.opacity_1],
  };
  const order = settings.swap ? [1, 0] : [0, 1];
  const { viewport } = scene;
  gpu.drawQuads("m01.vert", "m01.frag", { viewport }, pick(blobs, order));

  // "Over" is the blender's work, so its answer is read from the picture.
  const pixel = gpu.readPixel([settings.x, settings.y]);
  const pixel_px = [settings.x + 0.5, settings.y + 0.5];
  const layers = gpu.evaluate("glsl/layer.vert", { pixel_px }, blobs);

  if (settings.quads) {
    blobs.center_px.forEach((center, i) => {
      const reach = scene.quadSigmas * blobs.sigma_px[i];
      drawOutline(frame, center, upright([reach, reach]));
    });
  }
  drawRing(frame, pixel_px);
  const [orange, blue] = layers.layer;
  return { distance: layers.sigmas, gaussian: layers.bell, orange, blue, pixel };
}
