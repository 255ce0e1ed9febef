"""Find where plain photographs were taken, with pycolmap, and keep that.

COLMAP works on small upright copies in the cache folder. The user's own
folder is only read.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import zlib
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from PIL import ExifTags, Image

from shared.formats.capture import first_few
from shared.formats.datasets import colmap
from shared.formats.datasets.decoding import (
    INSTALL,
    TURNS,
    decoded,
    in_threads,
    opened,
    orientation,
)
from shared.system.errors import WorkshopError, naming
from shared.system.files import cache_folder
from shared.system.progress import progress_bar

FEWEST, MOST = 3, 2000  # photographs
COPY_PX = 1600  # the most that training looks at
JPEG_QUALITY = 95
ALL_PAIRS = 100  # so many photographs can each be compared with all the others
NEIGHBOURS = 15
BLOCK_PAIRS = 20  # COLMAP reports its progress after each block
THREAD_BYTES = 1 << 30  # what finding one copy's features may take
SAMPLE_BYTES = 1 << 16  # of each file, to tell whether it has changed
ENOUGH = 0.8  # of the photographs; with fewer placed, say what to do
ADVICE = (
    "Take more of them, a step apart, so that each shares most of its view "
    "with the last. Walk round the subject, and do not turn on the spot. "
    "Avoid blur, bare walls, mirrors, and anything that moves"
)
# What COLMAP's log says as it does one piece of each stage's work.
STAGES = {
    "Finding features": r"Processed file \[(\d+)/",
    "Matching": r"Processing block \[(\d+)/",
    "Placing": r"num_reg_frames=(\d+)",
}
LOG_LINES = 5  # shown if it fails
Tag = ExifTags.Base


def kept_model(photographs: Mapping[str, Path]) -> Path:
    """The folder where their model is, or will be."""
    digest = hashlib.sha256()
    for name, path in photographs.items():
        with naming(path), path.open("rb") as stream:
            digest.update(ascii((name, path.stat().st_size)).encode())
            digest.update(stream.read(SAMPLE_BYTES))
    return cache_folder() / "cameras" / digest.hexdigest()[:16]


def placed_notes(placed: Iterable[str], names: Iterable[str]) -> list[str]:
    found, names = set(placed), list(names)
    note = f"{len(found)} of the {len(names)} photographs were placed"
    if lost := [name for name in names if name not in found]:
        note += f"; left out are {first_few(lost)}"
    return [note if len(found) >= ENOUGH * len(names) else f"{note}. {ADVICE}"]


def pairs_to_match(count: int) -> list[tuple[int, int]]:
    """Each with the next few, and up to `ALL_PAIRS` with each other.

    The second kind joins the end of a walk round a subject to its start.
    """
    spread = range(0, count, -(-count // ALL_PAIRS))
    near = (
        (first, second)
        for first in range(count)
        for second in range(first + 1, min(first + 1 + NEIGHBOURS, count))
    )
    return sorted({*combinations(spread, 2), *near})


def find_cameras(
    folder: Path, photographs: Mapping[str, Path], kept: Path
) -> None:
    """Leave a COLMAP model in the folder `kept`, whole or not at all."""
    count = len(photographs)
    if not FEWEST <= count <= MOST:
        raise WorkshopError(
            f"{folder}: it holds no cameras, and finding them takes {FEWEST} "
            f"to {MOST:,} photographs, not {count:,}"
        )
    if not find_spec("pycolmap"):
        raise WorkshopError(
            f"{folder}: it holds no cameras. To have them found, {INSTALL}"
        )
    with naming(kept.parent):
        kept.parent.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(".part", dir=kept.parent)
    print(
        f"Finding the cameras of {count} photographs. This takes minutes, "
        f"once: the result is kept in {kept}",
        file=sys.stderr,
    )
    with scratch:
        work = Path(scratch.name)
        copies = _copy(list(photographs.values()), work / "images")
        names = dict(zip(copies, photographs, strict=True))
        (work / "names.json").write_text(json.dumps(names))
        pairs = [
            f"{copies[a]} {copies[b]}\n" for a, b in pairs_to_match(count)
        ]
        (work / "pairs.txt").write_text("".join(pairs))
        _run(work, [count, -(-len(pairs) // BLOCK_PAIRS), count])
        files = colmap.model_files(work / "model")
        placed = len(colmap.read_views(*files[:2])) if files else 0
        if placed < FEWEST:
            raise WorkshopError(
                f"{folder}: {placed} of the {count} photographs could be "
                f"placed. {ADVICE}"
            )
        kept.mkdir(exist_ok=True)
        # Move `cameras` last: without it, half a model is not taken for one.
        for path in reversed(files):
            path.replace(kept / path.name)


def _copy(paths: list[Path], folder: Path) -> list[str]:
    """Write upright JPEGs, a folder for each lens, and return their names."""

    def copy(index: int) -> str:
        with opened(paths[index]) as image:
            tag, exif = orientation(image), image.getexif()
            taken = exif.get_ifd(ExifTags.IFD.Exif)
            picture = decoded(image, tag, COPY_PX)
        if tag in TURNS:
            picture = picture.transpose(TURNS[tag])
        flat = Image.new("RGB", picture.size)
        flat.paste(picture, mask=picture if picture.mode == "RGBA" else None)
        # COLMAP's first guess at the focal length. It survives shrinking.
        hint = Image.Exif()
        if isinstance(film_mm := taken.get(Tag.FocalLengthIn35mmFilm), int):
            hint[ExifTags.IFD.Exif] = {Tag.FocalLengthIn35mmFilm: film_mm}
        lens = (
            flat.size,
            exif.get(Tag.Model),
            taken.get(Tag.FocalLength),
            film_mm,
        )
        name = f"{zlib.crc32(ascii(lens).encode()):08x}/{index:04}.jpg"
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        flat.save(folder / name, quality=JPEG_QUALITY, exif=hint)
        return name

    return list(in_threads("Copying", copy, range(len(paths))))


def _run(work: Path, totals: list[int]) -> None:
    """Run COLMAP in `work`, and turn its log into progress bars."""
    fit = psutil.virtual_memory().available // THREAD_BYTES
    threads = max(min(os.cpu_count() or 1, fit), 1)
    script = Path(__file__).with_name("posing_process.py")
    last: deque[str] = deque(maxlen=LOG_LINES)
    with subprocess.Popen(
        # -P keeps the script's neighbours from hiding modules of their names.
        [sys.executable, "-P", script, str(threads), str(BLOCK_PAIRS)],
        cwd=work,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            _follow(process.stdout or [], totals, last)
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise WorkshopError(
            f"pycolmap failed with code {process.returncode}, perhaps for "
            f"want of memory. It last said:\n{''.join(last).rstrip()}"
        )


def _follow(log: Iterable[str], totals: list[int], last: deque[str]) -> None:
    """Show one stage's bar at a time, and keep the log's `last` lines."""
    with ExitStack() as showing:
        bars: dict[str, Any] = {}
        for line in log:
            last.append(line)
            for (stage, sign), total in zip(
                STAGES.items(), totals, strict=True
            ):
                if not (done := re.search(sign, line)):
                    continue
                if stage not in bars:
                    showing.close()
                    bar = progress_bar(stage, total, "steps")
                    bars[stage] = showing.enter_context(bar)
                bars[stage].update(int(done[1]) - bars[stage].n)
