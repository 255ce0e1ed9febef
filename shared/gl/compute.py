"""Compute shaders that are handed everything they use, by name.

    run(gpu, "sort/count.comp", defines, groups, items=..., count=...)

`buffer StripMasks` in a shader is `strip_masks` here. Every run binds all of
its shader's buffers and textures, so nothing depends on what ran before.
"""

import ctypes
import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast

import moderngl

from shared.gl.gpu import Call, Gpu
from shared.gl.native import gl_function
from shared.gl.source import Defines

GL_SAMPLER_2D, GL_IMAGE_2D = 0x8B5E, 0x904D
GL_SHADER_STORAGE_BUFFER = 0x90D2
STORAGE = moderngl.Context.SHADER_STORAGE_BARRIER_BIT
EVERYTHING = moderngl.Context.ALL_BARRIER_BITS
MOST_RECORDINGS = 256
CLEARING_THREADS, MOST_CLEARING_GROUPS = 256, (1024,)

Groups = tuple[int, ...]  # workgroups along x, y and z
Method = TypeVar("Method", bound=Callable[..., Any])


def unsigned(**values: int) -> Defines:
    """Constants for a shader, as GLSL's `uint`."""
    return tuple((name, f"{value}u") for name, value in values.items())


def flags(**values: object) -> Defines:
    """Constants for a shader's `#if`."""
    return tuple((name, int(bool(value))) for name, value in values.items())


def groups_for(count: int, threads: int) -> tuple[int]:
    """Enough workgroups for a thread for each of `count` things."""
    return (max(-(-count // threads), 1),)


class Kernel:
    """A compiled shader, and what it needs to be given."""

    def __init__(self, shader: Any) -> None:
        self.shader, self.ctx = shader, shader.ctx
        self.blocks: list[str] = []  # in the order of their bindings
        self.textures: list[tuple[str, bool]] = []  # and whether an image
        self.uniforms: dict[str, Any] = {}
        self.values: dict[str, object] = {}  # setting one again takes time
        self.fixed: dict[str, Any] = {}  # those of the last dispatch
        for name in shader:
            member = shader[name]
            if isinstance(member, moderngl.StorageBlock):
                member.binding = len(self.blocks)
                self.blocks.append(re.sub(r"\B(?=[A-Z])", "_", name).lower())
            elif member.gl_type in (GL_SAMPLER_2D, GL_IMAGE_2D):
                member.value = len(self.textures)
                self.textures.append((name, member.gl_type == GL_IMAGE_2D))
            else:
                self.uniforms[name] = member

    def prepare(
        self, groups: Groups, inputs: dict[str, Any], varying: dict[str, Any]
    ) -> list[Call]:
        """The calls of one dispatch."""
        calls = self._bind([inputs[name] for name in self.blocks])
        for unit, (name, is_image) in enumerate(self.textures):
            source = inputs if name in inputs else varying
            calls.append(partial(self._use, source, name, unit, is_image))
        fixed = {n: inputs[n] for n in self.uniforms if n in inputs}
        calls.append(partial(self._set_fixed, fixed))
        if rest := [name for name in self.uniforms if name not in inputs]:
            calls.append(partial(self._set, varying, rest))
        return [*calls, partial(self.shader.run, *groups)]

    def _use(
        self, source: dict[str, Any], name: str, unit: int, is_image: bool
    ) -> None:
        if is_image:
            source[name].bind_to_image(unit)
        else:
            self.ctx.clear_samplers(unit, unit + 1)
            source[name].use(unit)

    def _set_fixed(self, fixed: dict[str, Any]) -> None:
        if fixed is not self.fixed:
            self.fixed = {}  # in case Ctrl-C comes in between
            self._set(fixed, list(fixed))
            self.fixed = fixed

    def _set(self, source: dict[str, Any], names: list[str]) -> None:
        for name in names:
            if self.values.get(name) != (value := source[name]):
                self.values[name] = None  # in case Ctrl-C comes in between
                self.uniforms[name].value = value
                self.values[name] = value

    def _bind(self, buffers: list[moderngl.Buffer]) -> list[Call]:
        if "GL_ARB_multi_bind" not in self.ctx.extensions:
            each = enumerate(buffers)
            return [partial(b.bind_to_storage_buffer, i) for i, b in each]
        names = (ctypes.c_uint * len(buffers))(*(b.glo for b in buffers))
        bind = gl_function(self.ctx, "glBindBuffersBase")
        return [partial(bind, GL_SHADER_STORAGE_BUFFER, 0, len(names), names)]


def issue(gpu: Gpu, *calls: Call) -> None:
    if gpu.recording is not None:
        gpu.recording.extend(calls)
    else:
        for call in calls:
            call()


def run(
    gpu: Gpu,
    name: str,
    defines: Defines,
    groups: Groups,
    /,
    barrier: Any = STORAGE,
    varying: Any = None,
    **inputs: Any,
) -> None:
    """Dispatch a shader. With `barrier=0`, it may overlap with the next.

    Inputs that the compiler dropped are passed over. Uniforms and textures in
    `varying` are looked up again each time that a recording is played.
    """
    shader: Any = gpu.program(name, defines=defines)
    kernel = shader.extra = shader.extra or Kernel(shader)
    later = {} if varying is None else varying
    issue(gpu, *kernel.prepare(groups, inputs, later))
    if barrier:
        issue(gpu, partial(gpu.ctx.mglo.memory_barrier, barrier, False))


def clear(gpu: Gpu, words: moderngl.Buffer, count: int) -> None:
    """Set a buffer's first words to 0."""
    run(
        gpu,
        "app/clear.comp",
        unsigned(THREADS=CLEARING_THREADS),
        min(groups_for(count, CLEARING_THREADS), MOST_CLEARING_GROUPS),
        words=words,
        word_count=count,
    )


def flush(gpu: Gpu) -> None:
    """A driver holds work back. Start it, while Python describes the rest."""
    issue(gpu, gl_function(gpu.ctx, "glFlush"))


def record(gpu: Gpu, work: Call) -> tuple[Any, list[Call]]:
    """What `work` returns, and the calls that it would have issued."""
    outer, gpu.recording = gpu.recording, []
    try:
        return work(), gpu.recording
    finally:
        gpu.recording = outer


def recorded(method: Method) -> Method:
    """Remember a pass's calls, and just repeat them for the same arguments.

    Working out a frame's dispatches takes Python longer than a GPU takes to
    run them. The GPU still does all of its work every time.
    """

    @wraps(method)
    def play(self: Any, *arguments: object) -> Any:
        gpu: Gpu = self.gpu
        key = method, self, arguments
        if (known := gpu.recordings.get(key)) is None:
            known = record(gpu, partial(method, self, *arguments))
            if len(gpu.recordings) >= MOST_RECORDINGS:
                gpu.recordings.clear()
            gpu.recordings[key] = known
        issue(gpu, *known[1])
        return known[0]

    return cast(Method, play)
