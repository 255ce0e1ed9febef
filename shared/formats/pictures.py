"""Pictures as files. Ours are marked, so that we replace no one else's."""

import io
import os
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, PngImagePlugin

from shared.arrays import Bytes
from shared.system.errors import WorkshopError, naming
from shared.system.files import require_writable, writing
from shared.system.threads import threaded_map

MARK = "Drawn by Splat Workshop"
MARK_WITHIN_BYTES = 2048  # of a PNG's or a GIF's start, or a WebP's end
THREADS_BYTES = 1 << 27  # of the pictures that are compressed at one time
ANIMATIONS = (".webp", ".gif", ".png")


def save_png(picture: Bytes, path: Path) -> None:
    _write(_as_png(picture), path)


def save_pngs(pictures: Iterator[Bytes], paths: Iterable[Path]) -> None:
    """Each under its name, compressing several while the next is drawn."""
    first = next(pictures)
    threads = THREADS_BYTES // first.nbytes
    files = threaded_map(_as_png, chain([first], pictures), threads)
    for data, path in zip(files, paths, strict=True):
        _write(data, path)


def _as_png(picture: Bytes) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(picture).save(stream, **_options(".png"))
    return stream.getvalue()


def _write(data: bytes, path: Path) -> None:
    with writing(path, precious=False) as stream:
        stream.write(data)


def save_animation(
    pictures: Iterable[Bytes], path: Path, frame_ms: int
) -> None:
    """An endless loop, in the format that the name's ending asks for."""
    suffix, frames = path.suffix.lower(), map(Image.fromarray, pictures)
    first, *rest = map(_with_palette, frames) if suffix == ".gif" else frames
    with writing(path, precious=False) as stream:
        first.save(
            stream,
            save_all=True,
            append_images=rest,
            duration=frame_ms,
            loop=0,
            **_options(suffix),
        )


def _with_palette(image: Image.Image) -> Image.Image:
    """In a GIF's 256 colours. Pillow's own choice takes 20 times as long."""
    if image.mode == "RGBA":  # which it does quickly, keeping one clear colour
        return image
    return image.quantize(method=Image.Quantize.FASTOCTREE)


def require_replaceable(path: Path, *, overwrite: bool) -> None:
    """Refuse, before any slow work, to draw over what may be a photograph."""
    require_writable(path)
    with naming(path):
        if not overwrite and os.path.lexists(path) and not _is_ours(path):
            raise WorkshopError(
                "it exists, and we did not draw it: choose another --out, "
                "or add --overwrite to replace it"
            )


def _is_ours(path: Path) -> bool:
    """Whether it has our mark; or is empty, and so has nothing to lose."""
    if not path.exists():  # a link that leads nowhere
        return False
    with path.open("rb") as stream:
        start = stream.read(MARK_WITHIN_BYTES)
        stream.seek(-len(start), os.SEEK_END)
        return not start or MARK.encode() in start + stream.read()


def _options(suffix: str) -> dict[str, Any]:
    """How Pillow is to write a format, with the mark as its metadata."""
    if suffix == ".gif":
        return {"format": "GIF", "disposal": 2, "comment": MARK}
    if suffix == ".webp":
        exif = Image.Exif()
        exif[ExifTags.Base.Software] = MARK
        return {"format": "WEBP", "quality": 90, "method": 0, "exif": exif}
    text = PngImagePlugin.PngInfo()
    text.add_text("Software", MARK)
    # Splats make smooth pictures, in which little repeats but runs of one
    # value. Looking only for those is faster, and packs about as well.
    return {"format": "PNG", "compress_type": zlib.Z_RLE, "pnginfo": text}
