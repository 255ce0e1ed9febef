// Five billboards, and one centre's way from the world to a pixel.
import { drawGround, drawLines, drawRing, tagEnd } from "./core/guides.js";
import { backToFront, pick, row } from "./core/rows.js";

const TO_TAG_PX = [-2, 2];

export function draw(frame) {
  const { gpu, scene, settings, camera } = frame;
  const { center, color, opacity } = scene;
  const sigma = center.map(() => settings.sigma);
  const blobs = { center, sigma, color, opacity };
  drawGround(frame);
  const feet = center.map(([x, , z]) => [x, scene.groundY, z]);
  drawLines(frame, feet, center, scene.groundColor);

  const order = settings.sort ? backToFront(frame, center) : [...center.keys()];
  gpu.drawQuads("m02.vert", "m01.frag", camera, pick(blobs, order));

  const points = gpu.evaluate("glsl/spaces.vert", camera, blobs);
  points.px.forEach((px, i) => tagEnd(frame, px, TO_TAG_PX, i));
  const followed = row(points, settings.follow);
  drawRing(frame, followed.px);
  return {
    ...followed,
    world: center[settings.follow],
    view: followed.in_view,
    depth: points.clip.map(([, , , w]) => w),
    order,
  };
}
