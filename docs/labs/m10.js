// The tile renderer's passes, one at a time. Python has done the work: this
// only lays out its arrays. A splat is a card with its letter and its colour.
import { drawLinesPx, drawOutline, upright } from "./core/guides.js";

const CARD_PX = [21, 29];
const GAP_PX = 3;
const CARDS_A_LINE = 4; // across a tile
const TOP_LINE_PX = 158; // the middle of the first line under the scene
const LINE_PX = 32;
const CELL_PX = 14; // a pixel of the magnified block
const FAINT = 0.25;
const GREY = [0.55, 0.55, 0.55];
const YELLOW = [1, 0.9, 0.1, 1];

let layout; // the scene, kept from `draw`, since `point` is given only a pixel

export function point(px) {
  const { corner, zoom } = layout;
  const [x, y] = px.map((value, i) => Math.floor((value - corner[i]) / zoom));
  return { x, y };
}

const toLab = ({ corner, zoom }, px) => px.map((value, i) => corner[i] + zoom * value);
const letter = (splat) => String.fromCharCode("A".charCodeAt(0) + splat);
const around = ([x, y], [width, height]) => [x - width / 2, y - height / 2, width, height];

/** The box, in the lab's pixels, from one square of a grid to another. */
function squares(scene, side, first, last = first) {
  const size = first.map((n, i) => (last[i] - n + 1) * side * scene.zoom);
  return [...toLab(scene, first.map((n) => n * side)), ...size];
}

function fill({ gpu, scene: { viewport } }, box_px, color) {
  gpu.drawQuads("glsl/box.vert", "glsl/box.frag", { viewport }, { box_px, color });
}

function outline(frame, [left, bottom, width, height], color) {
  const half = [width / 2, height / 2];
  drawOutline(frame, [left + half[0], bottom + half[1]], upright(half), color);
}

/** A card is "full", the "current" one, "faint", or an "empty" place. */
function card(frame, splat, px, state = "full") {
  const box = around(px, CARD_PX.map((side) => side - GAP_PX));
  const bright = state === "full" || state === "current";
  const color = state === "empty" ? GREY : frame.scene.color[splat];
  fill(frame, box, [...color, bright ? 1 : FAINT]);
  if (state === "current") outline(frame, around(px, CARD_PX), YELLOW);
  if (state !== "empty") frame.tags.push({ text: letter(splat), px, color: bright ? undefined : GREY });
}

/** The state of item number `item`, once `done` items have had their turn. */
const turn = (item, done, waiting) =>
  item === done - 1 ? "current" : item < done ? "full" : waiting;

/** The middle of place `n` in a line under the scene. */
function inLine({ size, depth, corner, zoom }, n, line = 0) {
  return [corner[0] + ((n + 0.5) * size[0] * zoom) / depth.length, TOP_LINE_PX - line * LINE_PX];
}

/** The middle of card `n` in a tile's pile. */
function inPile(scene, column, row, n) {
  const [middle, top] = toLab(scene, [column + 0.5, row + 1].map((k) => k * scene.tilePx));
  const across = (n % CARDS_A_LINE) - (CARDS_A_LINE - 1) / 2;
  const down = Math.floor(n / CARDS_A_LINE) + 0.5;
  return [middle + across * CARD_PX[0], top - GAP_PX - down * CARD_PX[1]];
}

function caption(frame, word, color = GREY) {
  const px = [frame.scene.viewport[0] / 2, TOP_LINE_PX - 1.25 * LINE_PX];
  frame.tags.push({ text: frame.words[word], px, color });
}

function drawScene(frame, dimmed) {
  const { gpu, gpu: { gl }, scene } = frame;
  const { textures } = gpu.surface("scene", scene.size, gl.RGBA8);
  gl.bindTexture(gl.TEXTURE_2D, textures.picture);
  const bytes = new Uint8Array(scene.picture);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ...scene.size, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const box = [...scene.corner, ...scene.size.map((side) => side * scene.zoom)];
  gpu.target.use(box.map((px) => px * gpu.density));
  gpu.drawQuads("app/copy.vert", "app/copy.frag", textures);
  gpu.target.use();
  if (dimmed) fill(frame, box, [0, 0, 0, 1 - FAINT]);
  drawLinesPx(frame, ...scene.grid, scene.gridColor);
}

function showBoxes(frame) {
  const { scene, settings: { splat } } = frame;
  const [first, last] = [scene.boxes[splat].slice(0, 2), scene.boxes[splat].slice(2)];
  const center = toLab(scene, scene.center_px[splat]);
  const size = scene.box_px[splat].map((half) => 2 * half * scene.zoom);
  const color = scene.color[splat];
  fill(frame, squares(scene, scene.tilePx, first, last), [...color, FAINT]);
  outline(frame, around(center, size), [...color, 1]);
  frame.tags.push({ text: letter(splat), px: center });
  scene.orders[0].forEach((n) => card(frame, n, inLine(scene, n), n === splat ? "current" : "full"));
  caption(frame, "file");
  return { first, last, pairs: scene.pairs.length };
}

/** Under each card are its key's digits, highest first. */
function showDepth(frame) {
  const { scene, settings: { rounds } } = frame;
  const order = scene.orders[rounds];
  order.forEach((splat, n) => {
    card(frame, splat, inLine(scene, n));
    scene.digits.forEach((digit, k) => frame.tags.push({
      text: digit[splat],
      px: inLine(scene, n, scene.digits.length - k + 0.2),
      color: k === rounds - 1 ? YELLOW : k < rounds ? undefined : GREY,
    }));
  });
  return { depths: order.map((splat) => scene.depth[splat]) };
}

/** From the line under the scene into the tiles. */
function showTiles(frame, _, [, row]) {
  const { scene, settings: { dealt } } = frame;
  const order = scene.orders.at(-1);
  order.forEach((splat, n) => card(frame, splat, inLine(scene, n), turn(n, dealt, "faint")));
  caption(frame, "nearest");
  scene.pairs.forEach(([splat, y, x], place) => {
    const px = inPile(scene, x, y, place - scene.starts[y][x]);
    card(frame, splat, px, turn(order.indexOf(splat), dealt, "empty"));
  });
  return { counts: scene.counts[row], starts: scene.starts[row] };
}

/** The chosen block, and its two strips' bits for each splat of the list. */
function chosenBlock({ scene, settings: { x, y } }) {
  const [column, row] = [x, y].map((px) => Math.floor(px / scene.blockPx));
  const [vertical, horizontal] = scene.strips[row][column];
  return { column, row, vertical, horizontal, both: vertical.map((bit, n) => bit & horizontal[n]) };
}

function showStrips(frame, list, tile) {
  const { scene } = frame;
  const { column, row, ...bits } = chosenBlock(frame);
  const strips = scene.tilePx / scene.blockPx;
  const [[left, bottom], [right, top]] = [0, strips - 1].map((k) => tile.map((n) => n * strips + k));
  for (const ends of [[[column, bottom], [column, top]], [[left, row], [right, row]]]) {
    fill(frame, squares(scene, scene.blockPx, ...ends), [1, 1, 1, FAINT]);
  }
  outline(frame, squares(scene, scene.blockPx, [column, row]), YELLOW);
  list.forEach((splat, n) => card(frame, splat, inLine(scene, n), bits.both[n] ? "full" : "faint"));
  Object.entries(bits).forEach(([word, values], k) => {
    const color = word === "both" ? YELLOW : undefined;
    list.forEach((_, n) => frame.tags.push({ text: values[n], px: inLine(scene, n, k + 1.2), color }));
    frame.tags.push({ text: frame.words[word], px: inLine(scene, list.length + 1, k + 1.2), color });
  });
  return { met: bits.both.filter(Boolean).length };
}

/** One block's colour and light, magnified, from its r, g, b, light bytes. */
function drawBlock(frame, bytes) {
  const { blockPx, corner, viewport } = frame.scene;
  const side = blockPx * CELL_PX;
  const bottom = (TOP_LINE_PX - CARD_PX[1] / 2 - side) / 2;
  const pixels = Array.from({ length: blockPx ** 2 }, (_, i) => bytes.slice(4 * i, 4 * i + 4));
  for (const [word, left, channels] of [
    ["color", corner[0], [0, 1, 2]],
    ["light", viewport[0] - corner[0] - side, [3, 3, 3]],
  ]) {
    const cell = (_, i) =>
      [left + (i % blockPx) * CELL_PX, bottom + Math.floor(i / blockPx) * CELL_PX, CELL_PX, CELL_PX];
    fill(frame, pixels.map(cell), pixels.map((pixel) => [...channels.map((c) => pixel[c] / 255), 1]));
    outline(frame, [left, bottom, side, side], YELLOW);
    const beside = word === "color" ? left + 1.45 * side : left - 0.45 * side;
    frame.tags.push({ text: frame.words[word], px: [beside, bottom + LINE_PX / 2] });
  }
}

function showBlend(frame, tileList) {
  const { scene, settings: { walk } } = frame;
  const { column, row, both } = chosenBlock(frame);
  const list = tileList.filter((_, n) => both[n]);
  const [counts, touches] = [scene.taken[row][column], scene.touches[row][column]];
  const taken = counts[walk];
  outline(frame, squares(scene, scene.blockPx, [column, row]), YELLOW);
  list.forEach((splat, n) => card(frame, splat, inLine(scene, n), turn(n, taken, "faint")));
  if (taken === counts.at(-1)) caption(frame, taken < list.length ? "stopped" : "ended", YELLOW);
  else if (taken && !touches[list[taken - 1]]) caption(frame, "misses");

  const length = 4 * scene.blockPx ** 2;
  const start = ((row * scene.taken[0].length + column) * counts.length + walk) * length;
  drawBlock(frame, scene.blocks.subarray(start, start + length));
  return { taken, light: scene.lights[row][column][walk] };
}

const VIEWS = [showBoxes, showDepth, showTiles, showStrips, showBlend];

export function draw(frame) {
  const { scene, settings: { x, y, view } } = frame;
  const show = VIEWS[view];
  layout = scene;
  const tile = [x, y].map((px) => Math.floor(px / scene.tilePx));
  const [start, length] = [scene.starts, scene.counts].map((rows) => rows[tile[1]][tile[0]]);
  drawScene(frame, show === showTiles);
  outline(frame, squares(scene, scene.tilePx, tile));
  const numbers = show(frame, scene.pairs.slice(start, start + length).map(([splat]) => splat), tile);
  return { ...numbers, tile, list: [start, length] };
}
