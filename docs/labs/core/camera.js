// From sliders to the shaders' inputs. A matrix is a list of its columns.

const radians = (degrees) => (degrees * Math.PI) / 180;
const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0);

/** A matrix times a vector. */
export function apply(matrix, vector) {
  return matrix[0].map((_, row) => dot(matrix.map((c) => c[row]), vector));
}

export const plus = (a, b) => a.map((part, i) => part + b[i]);
export const times = (vector, factor) => vector.map((part) => part * factor);

/** The quaternion, wxyz, of a turn about `axis`. */
export function turn(axis, degrees) {
  const half = radians(degrees) / 2;
  return [Math.cos(half), ...times(axis, Math.sin(half) / Math.hypot(...axis))];
}

/** The camera of shared/orbit.py, as the uniforms that shaders ask for. */
export function orbitCamera({ yaw, pitch, distance }, scene) {
  const [sy, cy] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))];
  const [sp, cp] = [Math.sin(radians(pitch)), Math.cos(radians(pitch))];
  const rotation = [
    [cy, 0, -sy], // right
    [-sy * sp, cp, -cy * sp], // up
    [sy * cp, sp, cy * cp], // back
  ].map((axis) => apply(scene.level, axis));
  const position = plus(scene.target, times(rotation[2], distance));
  const view = [
    ...[0, 1, 2].map((i) => [...rotation.map((axis) => axis[i]), 0]),
    [...rotation.map((axis) => -dot(axis, position)), 1],
  ];
  return {
    view,
    view_projection: view.map((column) => apply(scene.projection, column)),
    camera_right: rotation[0],
    camera_up: rotation[1],
    viewport: scene.viewport,
    near: scene.near,
  };
}
