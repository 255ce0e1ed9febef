"""Make the renderer that suits the machine."""

import moderngl

from shared.gl.context import create_context
from shared.gl.gpu import Gpu
from shared.renderers.quads import QuadRenderer
from shared.renderers.renderer import Renderer
from shared.splats import Splats

RENDERERS: dict[str, type[Renderer]] = {"quads": QuadRenderer}
KINDS = ("auto", *RENDERERS)


def runnable_kinds(ctx: moderngl.Context) -> list[str]:
    return list(RENDERERS)


def fastest_kind(ctx: moderngl.Context) -> str:
    return "quads"


def chosen_kind(ctx: moderngl.Context, kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"kind must be one of {KINDS}")
    return fastest_kind(ctx) if kind == "auto" else kind


def create_renderer(
    splats: Splats, ctx: moderngl.Context | None = None, kind: str = "auto"
) -> Renderer:
    """A renderer in `ctx`, or in a new context that has no window."""
    ctx = ctx or create_context()
    return RENDERERS[chosen_kind(ctx, kind)](Gpu(ctx), splats)
