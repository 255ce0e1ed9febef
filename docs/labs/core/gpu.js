// The labs' one way to draw, as in shared/gl/gpu.py, and a way to ask GLSL
// for numbers.
import { FLOAT_BYTES, Program } from "./program.js";

// A screen this much finer than the picture gets twice the pixels each way.
// The shaders are told the same viewport, so the numbers do not change.
const SHARP_SCREEN = 1.25;

/** The deepest format that this browser can blend into. */
function targetFormat(gl) {
  const has = (name) => gl.getExtension(`EXT_${name}`);
  if (has("color_buffer_float")) {
    return has("float_blend") ? gl.RGBA32F : gl.RGBA16F;
  }
  return has("color_buffer_half_float") ? gl.RGBA16F : gl.RGBA8;
}

/** A number, a vector, or a matrix as its columns, from `data` at `start`. */
function unpack(data, start, { columns, rows }) {
  if (columns * rows === 1) return data[start];
  const column = (_, i) =>
    Array.from(data.subarray(start + i * rows, start + (i + 1) * rows));
  return columns === 1 ? column(0, 0) : Array.from({ length: columns }, column);
}

export class Gpu {
  #programs = new Map();
  #texture = null;

  constructor(gl, shaders, viewport) {
    Object.assign(this, { gl, shaders, viewport });
    this.format = targetFormat(gl);
    this.target = gl.createFramebuffer();
    this.results = gl.createBuffer();
    this.density = 0; // the target's pixels to one of the viewport's
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA); // premultiplied "over"
  }

  #program(vertex, fragment, captured) {
    const key = `${vertex} ${fragment}`;
    if (!this.#programs.has(key)) {
      const sources = [this.shaders[vertex], this.shaders[fragment]];
      this.#programs.set(key, new Program(this.gl, ...sources, captured));
    }
    return this.#programs.get(key);
  }

  #resize(density) {
    const { gl } = this;
    const [width, height] = this.viewport.map((side) => side * density);
    this.density = density;
    Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.deleteTexture(this.#texture);
    this.#texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, this.format, width, height);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    }
    gl.framebufferTexture2D(
      gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#texture, 0,
    );
  }

  /** Clear the target, for a picture that is `screenWidth` pixels wide. */
  start(screenWidth) {
    const { gl } = this;
    const density = screenWidth > SHARP_SCREEN * this.viewport[0] ? 2 : 1;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.target);
    if (density !== this.density) this.#resize(density);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
  }

  /** Draw a quad for each row of `instances`, each over those before it. */
  drawQuads(vertex, fragment, uniforms, instances) {
    const count = this.#program(vertex, fragment).use(uniforms, instances);
    this.gl.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, count);
  }

  /** Copy the target to the page, which rounds it once. */
  present() {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.disable(gl.BLEND);
    this.drawQuads("app/copy.vert", "app/copy.frag");
  }

  /** The r, g, b and alpha blended so far, at the centre of a pixel. */
  readPixel([x, y]) {
    const { gl, density } = this;
    const [type, Numbers, full] = this.format === gl.RGBA8
      ? [gl.UNSIGNED_BYTE, Uint8Array, 255]
      : [gl.FLOAT, Float32Array, 1];
    const block = new Numbers(4 * density ** 2);
    gl.readPixels(x * density, y * density, density, density, gl.RGBA, type, block);
    const mean = [0, 0, 0, 0];
    block.forEach((part, i) => (mean[i % 4] += part / full / density ** 2));
    return mean;
  }

  /**
   * Run a vertex shader once for each row of `instances`, and read back its
   * outputs by transform feedback: a list of rows for each `out`.
   */
  evaluate(vertex, uniforms, instances) {
    const { gl } = this;
    const outs = [...this.shaders[vertex].matchAll(/^out \w+ (\w+);/gm)];
    const names = outs.map((match) => match[1]);
    const program = this.#program(vertex, "glsl/nothing.frag", names);
    const length = program.use(uniforms, instances);
    const sizes = program.outputs.map(({ columns, rows }) => columns * rows);
    const stride = sizes.reduce((sum, size) => sum + size);
    const data = new Float32Array(length * stride);

    const feedback = gl.TRANSFORM_FEEDBACK_BUFFER;
    gl.bindBufferBase(feedback, 0, this.results);
    gl.bufferData(feedback, data.length * FLOAT_BYTES, gl.DYNAMIC_COPY);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArraysInstanced(gl.POINTS, 0, 1, length);
    gl.endTransformFeedback();
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.getBufferSubData(feedback, 0, data);

    const results = {};
    let offset = 0;
    program.outputs.forEach((output, i) => {
      results[output.name] = Array.from({ length }, (_, row) =>
        unpack(data, row * stride + offset, output));
      offset += sizes[i];
    });
    return results;
  }
}
