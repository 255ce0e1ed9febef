// Where the approximation ends: pixels, perspective and popping.
import { panned, resized, times } from "./core/camera.js";
import { compare, coverage, drawPanels, panelCamera } from "./core/panels.js";
import { keptPasses } from "./core/quads.js";
import { backToFront, farthestFirst, pick, viewDepth } from "./core/rows.js";

export const needsFloats = true;

/** One of the small scenes, as the inputs of m09.vert. */
function smallScene(scene, name) {
  return {
    center: scene[`${name}_centers`],
    scale: scene[`${name}_scales`],
    rotation: scene[`${name}_rotations`],
    color: scene[`${name}_colors`],
    opacity: scene[`${name}_opacities`],
  };
}

/** Those splats by the quad renderer, on a surface of their own. */
function take(frame, name, splats, camera, uniforms) {
  const flat = (rows) => new Float32Array(rows.flat());
  const passes = keptPasses(frame, `view ${frame.settings.view}`, () => ({
    centers: flat(splats.center),
    scales: flat(splats.scale),
    rotations: flat(splats.rotation),
    colors: flat(splats.color),
    opacities: flat(splats.opacity),
  }));
  const surface = frame.gpu.surface(name, camera.viewport);
  passes.setOrder(backToFront({ ...frame, camera }, splats.center));
  passes.project("quads/project.frag", camera, uniforms);
  passes.draw(surface);
  return surface;
}

function pixels(frame) {
  const { gpu, scene, settings } = frame;
  const camera = panelCamera(frame, 4, scene.zooms[settings.zoom]);
  const size = camera.viewport;
  const samples = Math.max(scene.samples, (2 * scene.viewport[1]) / size[1]);
  const passes = keptPasses(frame, "island", () => scene);
  passes.setOrder(backToFront(frame, scene.centers));
  const shoot = (name, shader, lens, uniforms) => {
    const surface = gpu.surface(name, lens.viewport);
    passes.project(shader, lens, uniforms);
    passes.draw(surface);
    return surface;
  };
  const large = shoot("large", "quads/project.frag", resized(camera, times(size, samples)));
  const panels = {
    sharp: shoot("sharp", "m09_sharp.frag", camera),
    blurred: shoot("blurred", "quads/project.frag", camera),
    antialiased: shoot("antialiased", "quads/project.frag", camera, { antialias: true }),
    supersampled: gpu.surface("supersampled", size).overwrite(),
  };
  gpu.drawQuads("app/copy.vert", "glsl/average.frag", { ...large.textures, samples });

  const pictures = Object.values(panels).map((surface) => surface.read());
  const [sharp, blurred, antialiased] = pictures.slice(0, -1)
    .map((guess) => compare(guess, pictures.at(-1)).psnr);
  drawPanels(frame, panels);
  return {
    size_px: size,
    samples: samples ** 2,
    sharp,
    blurred,
    antialiased,
    coverage: pictures.map(coverage),
  };
}

function perspective(frame) {
  const { gpu, scene, settings } = frame;
  const camera = panelCamera(frame, 2);
  const splats = smallScene(scene, "long");
  const ellipse = take(frame, "ellipse", splats, camera, { scale_factor: settings.size });

  const depth = viewDepth(frame, splats.center);
  const order = farthestFirst(depth).filter((i) => depth[i] >= camera.near);
  const scale = splats.scale.map((sigmas) => times(sigmas, settings.size));
  const exact = gpu.surface("exact", camera.viewport).clear();
  gpu.drawQuads("m09.vert", "m09.frag", camera, pick({ ...splats, scale }, order));

  const { psnr, largest } = compare(ellipse.read(), exact.read());
  drawPanels(frame, { ellipse, exact });
  return { size_px: camera.viewport, likeness: psnr, bend: largest };
}

function popping(frame) {
  const { pan } = frame.settings;
  const splats = smallScene(frame.scene, "crossing");
  const numbers = {};
  const panels = {};
  for (const [side, degrees] of [["left", pan], ["right", -pan]]) {
    const camera = panned(panelCamera(frame, 2), degrees);
    numbers[side] = viewDepth({ ...frame, camera }, splats.center);
    panels[side] = take(frame, side, splats, camera);
  }
  const { largest } = compare(panels.left.read(), panels.right.read());
  drawPanels(frame, panels);
  return { ...numbers, size_px: panels.left.size, jump: largest };
}

export const draw = (frame) => [pixels, perspective, popping][frame.settings.view](frame);
