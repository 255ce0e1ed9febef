"""Run a milestone: in a window if there can be one, else into a PNG."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from shared.app.display import NoWindowError, open_window
from shared.app.frame import Draw, Key
from shared.app.options import DEFAULT_SIZE, Options, aimed
from shared.app.playback import Playback
from shared.app.stage import Stage
from shared.app.window import StageWindow
from shared.arrays import Size
from shared.formats.pictures import require_replaceable, save_png
from shared.gl.context import create_context
from shared.gl.gpu import Gpu
from shared.gl.target import Target
from shared.scenes.orbit import Orbit
from shared.system.errors import WorkshopError
from shared.work.live import LiveWork


def run(
    options: Options,
    draw: Draw,
    keys: Sequence[Key[Any]],
    orbit: Orbit | None = None,
    size: Size = DEFAULT_SIZE,
    playback: Playback | None = None,
) -> None:
    """Show what `draw` draws. With no `orbit`, there is no camera."""
    require_keys(options, keys)
    stage = Stage(
        options.name,
        draw,
        keys,
        aimed(orbit or Orbit(), options),
        options.background,
        Counter(options.press),
        flat=orbit is None,
        playback=playback,
    )
    size = options.size or size
    if options.work is None:
        show(stage, size, options)
        return
    work = LiveWork(options.work / stage.name, draw, stage.background)
    with closing(work):
        stage = replace(stage, draw=work.draw, changed=work.changed)
        show(stage, size, options)


def require_keys(options: Options, keys: Sequence[Key[Any]]) -> None:
    letters = "".join(key.letters for key in keys)
    if unknown := set(options.press) - set(letters):
        raise WorkshopError(
            f"--press: {options.name} has no key {min(unknown)}; "
            f"it has {', '.join(letters) or 'none'}"
        )


def write_picture(stage: Stage, size: Size, path: Path) -> None:
    gpu = Gpu(create_context())
    target = Target(gpu.ctx, size)
    caption = stage.paint(gpu, target)
    save_png(target.read(), path)
    gpu.ctx.release()
    if caption:
        print(caption)
    print(f"Wrote {path.resolve()}")


def show(
    stage: Stage,
    size: Size,
    options: Options,
    write: Callable[[Stage, Size, Path], None] = write_picture,
) -> None:
    """Open a window; or, with `--out` or no display, `write` a PNG."""
    out = options.out
    if out is None:
        try:
            window = open_window(stage.name, size)
        except NoWindowError as error:
            print(f"No window could open: {error}", file=sys.stderr)
            out = Path(f"{stage.name}.png")
            require_replaceable(out, overwrite=options.overwrite)
        else:
            StageWindow(window, stage).loop()
            return
    write(stage, size, out)
