"""Run the program on one scene, and read the picture that it wrote."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
import psutil
from PIL import Image

from exercises.grade.scene import Scene
from shared.arrays import Bytes, Size

# A scene takes a fraction of a second. The rest is for a slow start.
TIMEOUT_S = 20.0
KEPT_LINES = 30  # the end of the program's output, which holds the error
LONGEST_LINE = 500  # bytes; a longer one counts as several
OUT_NAME = "out.png"


class Trouble(Exception):
    """Why there is no picture: a key of texts/grade.toml, and its blanks."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values
        self.output = ""  # the last that the program printed


def take_picture(
    command: Sequence[str], scene: Scene, timeout_s: float
) -> Bytes:
    """The program's picture (height, width, 3). Raises `Trouble`."""
    lines: deque[bytes] = deque(maxlen=KEPT_LINES)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        out = Path(folder) / OUT_NAME
        files = map(str, (*scene.write(out.parent), out))
        try:
            _run([*command, *files], timeout_s, lines)
            return _read(out, scene.size)
        except Trouble as trouble:
            trouble.output = b"".join(lines).decode(errors="replace")
            raise


def _run(words: list[str], timeout_s: float, lines: deque[bytes]) -> None:
    try:
        process = subprocess.Popen(
            # Windows by itself would find neither npm.cmd nor a venv's python.
            [shutil.which(words[0]) or words[0], *words[1:]],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},  # or a hang loses it
            start_new_session=True,
        )
    except OSError as error:
        reason = error.strerror
        raise Trouble("no_start", program=words[0], reason=reason) from error
    reader = threading.Thread(
        target=_collect, args=(process.stdout, lines), daemon=True
    )
    reader.start()
    try:
        code = process.wait(timeout_s)
    except subprocess.TimeoutExpired:
        raise Trouble("hung", seconds=f"{timeout_s:g}") from None
    finally:
        _end_tree(process)
        reader.join(1)  # a daemon that it started may keep the pipe open
    if code < 0:
        raise Trouble("killed", signal=signal.strsignal(-code))
    if code:
        raise Trouble("crashed", code=code)


def _collect(pipe: IO[bytes], lines: deque[bytes]) -> None:
    with pipe:
        while line := pipe.readline(LONGEST_LINE):
            lines.append(line)


def _end_tree(process: subprocess.Popen[bytes]) -> None:
    """End the program, and all that it started: `cargo run` is two."""
    descendants = []
    if process.poll() is None:
        with suppress(psutil.Error):
            descendants = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()
    if sys.platform != "win32":
        # Those whose parent has already gone are still in its group.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _read(path: Path, size: Size) -> Bytes:
    if not path.is_file():
        raise Trouble("no_picture")
    try:
        with Image.open(path, formats=["PNG"]) as image:
            if image.size != size:
                wanted, found = (f"{w}x{h}" for w, h in (size, image.size))
                raise Trouble("wrong_size", wanted=wanted, found=found)
            return np.asarray(image.convert("RGB"))
    # Pillow has several ways to say that a file is damaged.
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise Trouble("not_png") from None
