// Small pictures side by side, as in shared/app/panels.py, and how alike
// they are, as in shared/pictures.py.
import { resized } from "./camera.js";
import { drawLinesPx } from "./guides.js";

const COLUMNS = 2;
const TAG_RISE_PX = 16;
const SEAM = [1, 1, 1, 0.25];

/** The camera for one of `count` panels whose pixels are `zoom` wide. */
export function panelCamera({ scene, camera }, count, zoom = 1) {
  const [width, height] = scene.viewport;
  return resized(camera, [width / COLUMNS / zoom, height / (count / COLUMNS) / zoom]);
}

/** Fill the frame with surfaces, in reading order, each with its tag. */
export function drawPanels(frame, panels) {
  const { gpu, scene: { viewport: [width, height] } } = frame;
  const entries = Object.entries(panels);
  const size = [width / COLUMNS, height / (entries.length / COLUMNS)];
  const seams = entries.flatMap(([name, surface], i) => {
    const left = (i % COLUMNS) * size[0];
    const top = height - Math.floor(i / COLUMNS) * size[1];
    gpu.target.use([left, top - size[1], ...size].map((px) => px * gpu.density));
    gpu.drawQuads("app/copy.vert", "app/copy.frag", surface.textures);
    const px = [left + size[0] / 2, top - size[1] + TAG_RISE_PX];
    frame.tags.push({ text: frame.words[name], px });
    return [
      ...(left > 0 ? [[[left, top], [left, top - size[1]]]] : []),
      ...(top < height ? [[[left, top], [left + size[0], top]]] : []),
    ];
  });
  gpu.target.use();
  drawLinesPx(frame, seams.map(([start]) => start), seams.map(([, end]) => end), SEAM);
}

/** Two pictures' PSNR in dB, and their largest difference, once rounded. */
export function compare(...pictures) {
  const [a, b] = pictures.map((texels) => new Uint8ClampedArray(texels.map((v) => 255 * v)));
  let [sum, largest] = [0, 0];
  for (let i = 0; i < a.length; i++) {
    const difference = i % 4 === 3 ? 0 : Math.abs(a[i] - b[i]); // not alpha
    sum += difference ** 2;
    largest = Math.max(largest, difference);
  }
  return { psnr: 10 * Math.log10(255 ** 2 / (sum / (0.75 * a.length))), largest };
}

/** The mean alpha of a picture, as a percentage. */
export function coverage(texels) {
  let sum = 0;
  for (let i = 3; i < texels.length; i += 4) sum += texels[i];
  return (100 * sum) / (texels.length / 4);
}
