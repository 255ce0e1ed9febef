"""Running compute shaders one after another, with little time in Python."""

from collections.abc import Mapping
from typing import Any

from shared.gl.gpu import Gpu
from shared.gl.source import Defines

GL_SHADER_STORAGE_BARRIER_BIT = 0x2000


class Kernels:
    def __init__(self, gpu: Gpu, defines: Mapping[str, object]) -> None:
        self.gpu = gpu
        self.ctx = gpu.ctx
        self.defines = tuple(defines.items())
        # Each shader, and the values that its uniforms were last given.
        self._known: dict[object, tuple[Any, dict[str, object]]] = {}

    def run(
        self,
        name: str,
        variant: Defines,
        uniforms: Mapping[str, object],
        *groups: int,
    ) -> None:
        """Dispatch a shader. The next one sees the buffers that it wrote."""
        key = name, variant, self.gpu.reloads
        if (known := self._known.get(key)) is None:
            program: Any = self.gpu.program(
                name, defines=self.defines + variant
            )
            program.extra = program.extra or {}  # renderers may share it
            known = self._known[key] = (program, program.extra)
        shader, last = known
        for uniform, value in uniforms.items():
            if last.get(uniform) != value:
                last[uniform] = value
                if (member := shader.get(uniform, None)) is not None:
                    member.value = value
        shader.run(*groups)
        self.ctx.memory_barrier(GL_SHADER_STORAGE_BARRIER_BIT)
