"""Make the renderer that suits the machine."""

import sys
import threading
from functools import cache

import moderngl

from shared.gl.context import create_context, is_software
from shared.gl.current import current, is_released, keeping_current
from shared.gl.gpu import Gpu, gpu_of
from shared.renderers import proof
from shared.renderers.quads.renderer import QuadRenderer
from shared.renderers.renderer import Renderer
from shared.renderers.sort import capacity_for
from shared.renderers.tiles.renderer import TileRenderer
from shared.splats import Splats
from shared.system.errors import WorkshopError

RENDERERS: dict[str, type[Renderer]] = {
    "quads": QuadRenderer,
    "tiles": TileRenderer,
}
KINDS = ("auto", *RENDERERS)

_thread = threading.local()


def own_context() -> moderngl.Context:
    """The context with no window that this thread's renderers share."""
    if not hasattr(_thread, "ctx") or is_released(_thread.ctx):
        with keeping_current():
            _thread.ctx = create_context()
    return _thread.ctx


def runnable_kinds(ctx: moderngl.Context) -> list[str]:
    return [name for name, kind in RENDERERS.items() if not kind.obstacle(ctx)]


@cache
def tiles_work(gpu: Gpu, degree: int, capacity: int) -> bool:
    """Try them, and tell the user if they do not."""
    try:
        db = proof.score(gpu, TileRenderer, degree, capacity)
    except WorkshopError as error:
        fault = f"does not run on this driver ({str(error).splitlines()[0]})"
    else:
        if db >= proof.GOOD_DB:
            return True
        fault = f"draws wrongly on this driver ({db:.0f} dB)"
    print(f"Note: the tile renderer {fault}, so quads draw", file=sys.stderr)
    return False


def fastest_kind(gpu: Gpu, count: int = 0, degree: int = 3) -> str:
    """Tiles on a GPU. A CPU is better at triangles than at workgroups."""
    ctx = gpu.ctx
    if TileRenderer.obstacle(ctx, count) or is_software(ctx):
        return "quads"
    works = tiles_work(gpu, degree, capacity_for(ctx, count))
    return "tiles" if works else "quads"


def renderer_on(gpu: Gpu, splats: Splats, kind: str) -> Renderer:
    if kind not in KINDS:
        raise ValueError(f"kind must be one of {KINDS}")
    with current(gpu.ctx):
        if kind == "auto":
            kind = fastest_kind(gpu, len(splats), splats.degree)
        return RENDERERS[kind](gpu, splats)


def create_renderer(
    splats: Splats, ctx: moderngl.Context | None = None, kind: str = "auto"
) -> Renderer:
    """A renderer in `ctx`, or in a context of ours that has no window."""
    return renderer_on(gpu_of(ctx or own_context()), splats, kind)
