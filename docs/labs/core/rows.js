// A table is an object of equally long arrays: one for each input of a shader.

/** Each array's entry for one row. */
export function row(table, index) {
  return Object.fromEntries(
    Object.entries(table).map(([name, rows]) => [name, rows[index]]),
  );
}

/** The rows that `order` lists, from a table of `count` rows. */
export function pick(table, order, count = order.length) {
  const picked = {};
  for (const [name, rows] of Object.entries(table)) {
    if (Array.isArray(rows)) {
      picked[name] = order.map((index) => rows[index]);
      continue;
    }
    const width = rows.length / count; // a large array is flat
    const flat = (picked[name] = new Float32Array(order.length * width));
    order.forEach((index, place) => {
      for (let i = 0; i < width; i++) {
        flat[place * width + i] = rows[index * width + i];
      }
    });
  }
  return picked;
}

export function viewDepth({ gpu, camera }, center) {
  return gpu.evaluate("glsl/depth.vert", camera, { center }).depth;
}

/** All indices, or some, by falling key. In a tie the lower is in front. */
export function farthestFirst(keys, indices = keys.keys()) {
  return [...indices].sort((a, b) => keys[b] - keys[a] || b - a);
}

export const backToFront = (frame, center) => farthestFirst(viewDepth(frame, center));
