"""How long each part of a frame takes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import moderngl


class Stopwatch:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.ms: dict[str, float] = {}

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        self.ctx.finish()
        start = time.perf_counter()
        yield
        self.ctx.finish()  # OpenGL calls return before their work is done
        self.ms[name] = 1000 * (time.perf_counter() - start)

    def __str__(self) -> str:
        return ", ".join(f"{name} {ms:.1f} ms" for name, ms in self.ms.items())
