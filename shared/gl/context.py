"""An OpenGL context with no window."""

import sys
from typing import Any

import moderngl

from shared.errors import WorkshopError

BASELINE = 330  # OpenGL 3.3: every laptop has it, and macOS stops at 4.1

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software", "basic render")

ADVICE_BY_SYSTEM = {
    "linux": (
        "Install Mesa, which also draws without a GPU:\n"
        "  Debian, Ubuntu: sudo apt install libegl1 libgl1 libgl1-mesa-dri\n"
        "  Fedora: sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers\n"
        "  Arch: sudo pacman -S mesa"
    ),
    "win32": (
        "Install the graphics driver from Intel, AMD or NVIDIA. With no GPU,\n"
        'install the "OpenCL, OpenGL, and Vulkan Compatibility Pack" from\n'
        "the Microsoft Store."
    ),
    "darwin": (
        "OpenGL comes with macOS, but needs someone logged in at the\n"
        "desktop: run this from Terminal there."
    ),
}
ADVICE = ADVICE_BY_SYSTEM.get(sys.platform, ADVICE_BY_SYSTEM["linux"])


def create_context(version: int = BASELINE) -> moderngl.Context:
    """Make a context of at least `version`, or say what to install."""
    # EGL is the one way to OpenGL on Linux that needs no display.
    backend: dict[str, Any] = (
        {"backend": "egl"} if sys.platform == "linux" else {}
    )
    try:
        return moderngl.create_context(version, standalone=True, **backend)
    except Exception as error:  # glcontext raises nothing more specific
        raise WorkshopError(
            f"OpenGL {version / 100:.1f} is not available ({error}).\n"
            + ADVICE
        ) from error


def is_software(ctx: moderngl.Context) -> bool:
    """Whether the CPU is doing the drawing."""
    renderer = ctx.info["GL_RENDERER"].lower()
    return any(name in renderer for name in SOFTWARE_RENDERERS)
