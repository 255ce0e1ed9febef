"""What the labs' scripts fetch: shaders, scenes and stills."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from shared.app import guides
from shared.app.options import DEFAULT_SIZE
from shared.app.stage import Stage
from shared.app.window import DRAG_DEG_PER_PX
from shared.gl.gpu import Gpu
from shared.gl.source import SHADERS, read_source
from shared.gl.target import Target
from shared.orbit import Orbit, level_rotation
from shared.pictures import save_png
from shared.quad import QUAD_SIGMAS
from tools.labs.parts import Scene

SCRIPTS = Path(__file__).parents[2] / "docs" / "labs"
SHADER_NAME = re.compile(r'"([\w/]+\.(?:vert|frag))"')
DESKTOP_HEADER = "#version 330 core\n"
WEB_HEADER = (
    "#version 300 es\n"
    "precision highp float; precision highp int; precision highp sampler2D;\n"
)
LARGEST_IN_JSON = 10_000  # more numbers than this travel as raw float32

COMMON: dict[str, ArrayLike] = {
    "viewport": DEFAULT_SIZE,
    "quadSigmas": QUAD_SIGMAS,
    "dragDegPerPx": DRAG_DEG_PER_PX,
    "white": guides.WHITE,
    "axisColors": guides.AXIS_COLORS,
    "groundColor": guides.GROUND_COLOR,
    "groundY": guides.GROUND_Y,
    "groundLines": guides.GROUND_LINES,
}


def web_shader(name: str) -> str:
    """A shader with its includes filled in, under WebGL2's header."""
    text = read_source(name, (SHADERS, SCRIPTS)).text
    return WEB_HEADER + text.removeprefix(DESKTOP_HEADER)


def write_shaders(folder: Path) -> None:
    """Every shader that a script names."""
    names = {
        name
        for script in SCRIPTS.rglob("*.js")
        for name in SHADER_NAME.findall(script.read_text(encoding="utf-8"))
    }
    shaders = {name: web_shader(name) for name in sorted(names)}
    (folder / "shaders.json").write_text(json.dumps(shaders), encoding="utf-8")


def orbit_constants(orbit: Orbit) -> dict[str, ArrayLike]:
    """What no slider moves. Matrices go by columns, as GLSL takes them."""
    return {
        "target": orbit.target,
        "level": level_rotation(orbit.up).T,
        "projection": orbit.camera(DEFAULT_SIZE).projection.T,
        "near": orbit.near,
    }


def write_scene(name: str, scene: Scene, folder: Path) -> None:
    """NAME.json, where a string stands for a file that holds a large array."""
    camera = orbit_constants(scene.orbit) if scene.orbit else {}
    values = {}
    for key, value in {**COMMON, **camera, **scene.constants}.items():
        array = np.asarray(value)
        if array.size <= LARGEST_IN_JSON:
            values[key] = array.tolist()
        else:
            values[key] = f"{name}-{key}.bin"
            (folder / values[key]).write_bytes(array.astype("<f4").tobytes())
    (folder / f"{name}.json").write_text(json.dumps(values), encoding="utf-8")


def write_still(name: str, scene: Scene, gpu: Gpu, folder: Path) -> None:
    orbit, presses = scene.orbit or Orbit(), Counter(scene.press)
    target = Target(gpu.ctx, DEFAULT_SIZE)
    Stage(name, scene.draw, orbit=orbit, presses=presses).paint(gpu, target)
    save_png(target.read(), folder / f"{name}.png")
    target.release()
