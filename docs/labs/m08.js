// The glossy island, band by band, and one splat's way to its colour.
import { drawOutline, drawRing, upright } from "./core/guides.js";
import { ROW, keptPasses } from "./core/quads.js";
import { backToFront, row } from "./core/rows.js";

export const needsFloats = true;

const MAP_PX = [160, 80]; // all the way round, and from pole to pole
const MAP_MARGIN_PX = 14;

/** The same splats, with the other bands' coefficients set to 0. */
function onlyBands(scene, bands) {
  const counts = scene.harmonicCounts;
  const harmonics = scene.harmonics.slice();
  for (let start = 0; start < harmonics.length; start += 3 * counts.at(-1)) {
    for (let n = 1; n < counts.length; n++) {
      if (!bands[n]) harmonics.fill(0, start + 3 * counts[n - 1], start + 3 * counts[n]);
    }
  }
  const colors = bands[0] ? scene.colors : scene.colors.map(() => scene.grey);
  return { ...scene, colors, harmonics };
}

/** One splat's colour from every direction, with a ring on the camera's. */
function drawMap(frame, uniforms, on_map) {
  const { gpu, scene } = frame;
  const corner = scene.viewport.map((side, i) => side - MAP_PX[i] - MAP_MARGIN_PX);
  const pixel = (place) => corner.map((px, i) => px + place[i] * MAP_PX[i]);
  gpu.target.use([...corner, ...MAP_PX].map((px) => px * gpu.density));
  gpu.drawQuads("app/copy.vert", "glsl/color_map.frag", uniforms);
  gpu.target.use();
  drawOutline(frame, pixel([0.5, 0.5]), upright(MAP_PX.map((px) => px / 2)));
  drawRing(frame, pixel(on_map));
}

export function draw(frame) {
  const { gpu, scene, settings, camera } = frame;
  const bands = scene.harmonicCounts.map((_, n) => settings[`band_${n}`]);
  const passes = keptPasses(frame, bands, () => onlyBands(scene, bands));
  const index = scene.followed[settings.follow];
  const uniforms = {
    ...camera,
    ...passes.arrays,
    stored_harmonics: passes.stored,
    texel: [index % ROW, Math.floor(index / ROW)],
  };
  const sums = gpu.evaluate("glsl/color.vert", uniforms, {
    count: scene.harmonicCounts,
  });

  passes.setOrder(backToFront(frame, scene.centers));
  passes.project("quads/project.frag", camera);
  passes.draw(gpu.target);

  const splat = row(sums, 0);
  if (settings.ring) {
    if (splat.depth > camera.near) drawRing(frame, splat.center_px);
    drawMap(frame, uniforms, splat.on_map);
  }
  const [to_band_0, to_band_1, to_band_2, to_band_3] = sums.color;
  return { ...splat, to_band_0, to_band_1, to_band_2, to_band_3 };
}
