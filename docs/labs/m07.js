// Inside the seascape: m07.frag projects each splat, with a switch on each rule.
import { keptPasses } from "./core/quads.js";
import { farthestFirst, viewDepth } from "./core/rows.js";

export const needsFloats = true;

const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** The shortcut that many viewers take. One far splat spoils it. */
function to16Bits(depth) {
  const farthest = largest(depth.map(Math.abs));
  return depth.map((z) => Math.floor((z / farthest) * 0xffff));
}

export function draw(frame) {
  const { gpu, scene, settings, camera } = frame;
  const passes = keptPasses(frame, "seascape", () => scene);
  const depth = viewDepth(frame, scene.centers);
  const keys = settings.exact ? depth : to16Bits(depth);
  passes.project("m07.frag", camera, settings);

  // What the first pass left for the second: see `store` in quads/splats.glsl.
  const places = passes.quads.read("quad_places");
  const axes = passes.quads.read("quad_axes");
  const reach = (i) => places[4 * i + 3];
  const drawn = [...depth.keys()].filter((i) => reach(i) > 0);
  passes.setOrder(farthestFirst(keys, drawn));
  passes.draw(gpu.target);

  const [width, height] = scene.viewport;
  const offScreen = (i) =>
    Math.abs(places[4 * i]) > 1 || Math.abs(places[4 * i + 1]) > 1;
  const longAxisPx = (i) => {
    const side = (k) => (axes[4 * i + k] * (k % 2 ? height : width)) / 2;
    const [a, b, c, d] = [0, 1, 2, 3].map(side);
    // The most that the two half sides stretch any unit vector.
    return (Math.hypot(a + d, b - c) + Math.hypot(a - d, b + c)) / 2;
  };
  return {
    count: passes.count,
    drawn: drawn.length,
    too_near: drawn.filter((i) => depth[i] < camera.near).length,
    outside: drawn.filter(offScreen).length,
    reach: drawn.reduce((sum, i) => sum + reach(i) / drawn.length, 0),
    longest_px: largest(drawn.map(longAxisPx)),
    keys: new Set(drawn.map((i) => keys[i])).size,
  };
}
