// Starts each lab when it scrolls into view, and draws it when it changes.
//
// A lab's script, mNN.js, exports `draw(frame)`, which paints one picture and
// returns the numbers to show. A frame holds the `gpu`, the `scene` that came
// from Python, the `settings` of the controls, the `camera`, and `tags`
// with the `words` for them in the page's language.
// A lab with no camera exports `point(px)`: the settings for a touched pixel.
// One that cannot do without float targets exports `needsFloats`.
import { orbitCamera } from "./camera.js";
import { orbitByHand, pointByHand } from "./gestures.js";
import { Gpu } from "./gpu.js";
import {
  readSettings, restage, showNumbers, showSettings, showTags, showView,
} from "./panel.js";

const FOLDER = new URL("..", import.meta.url);

async function download(file) {
  const response = await fetch(new URL(file, FOLDER));
  if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
  return response;
}

/** One flat array from its gzipped parts. Half floats stay as their bits. */
async function loadArray({ type, parts }) {
  const blobs = await Promise.all(parts.map(async (part) => {
    const { body } = await download(part);
    return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }));
  const bytes = await new Blob(blobs).arrayBuffer();
  return type === "float16" ? new Uint16Array(bytes) : new Float32Array(bytes);
}

async function loadScene(name) {
  const scene = await (await download(`${name}.json`)).json();
  const large = Object.keys(scene).filter((key) => scene[key].parts);
  await Promise.all(large.map(async (key) => {
    scene[key] = await loadArray(scene[key]);
  }));
  return scene;
}

function giveUp(lab, error) {
  lab.dataset.state = "still";
  console.error(error);
}

async function start(lab) {
  const canvas = lab.querySelector("canvas");
  const form = lab.querySelector("form");
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    preserveDrawingBuffer: true, // so that "Save image" works
  });
  if (!gl) {
    lab.dataset.state = "still";
    return;
  }
  const script = await import(new URL(`${lab.dataset.lab}.js`, FOLDER));
  if (script.needsFloats && !gl.getExtension("EXT_color_buffer_float")) {
    lab.dataset.state = "still";
    return;
  }
  const words = JSON.parse(lab.dataset.words);
  const [scene, shaders] = await Promise.all([
    loadScene(lab.dataset.lab),
    download("shaders.json").then((response) => response.json()),
  ]);
  let gpu = new Gpu(gl, shaders, scene.viewport);
  let asked = false;

  function paint() {
    const settings = readSettings(form);
    const camera = script.point ? null : orbitCamera(settings, scene);
    const frame = { gpu, scene, settings, camera, words, tags: [] };
    gpu.start(screenWidth);
    const numbers = script.draw(frame);
    gpu.present();
    showView(lab, settings.view);
    showSettings(form);
    showNumbers(lab, numbers);
    showTags(lab, frame.tags, scene.viewport);
    lab.dataset.state = "live";
  }

  function redraw() {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      try {
        if (!gl.isContextLost()) paint();
      } catch (error) {
        giveUp(lab, error);
      }
    });
  }

  let screenWidth = 0; // the picture's, in the screen's own pixels
  new ResizeObserver(() => {
    screenWidth = canvas.clientWidth * devicePixelRatio;
    redraw();
  }).observe(canvas);
  form.addEventListener("input", restage);
  form.addEventListener("input", redraw);
  form.addEventListener("reset", redraw);
  if (script.point) pointByHand(canvas, form, scene, script.point);
  else orbitByHand(canvas, form, scene);

  // Phones take the context away from a tab in the background.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks to have it back
    lab.dataset.state = "still";
  });
  canvas.addEventListener("webglcontextrestored", () => {
    gpu = new Gpu(gl, shaders, scene.viewport);
    redraw();
  });
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target: lab, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    watcher.unobserve(lab);
    start(lab).catch((error) => giveUp(lab, error));
  }
});
for (const lab of document.querySelectorAll(".lab")) watcher.observe(lab);
