"""Decode photographs: any kind, several at once, and small from the start."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from shared.system.errors import WorkshopError, naming
from shared.system.progress import progress_bar
from shared.system.threads import Item, Result, threaded_map

HEIC = (".heic", ".heif")
INSTALL = 'add the extra [photos]: pip install "pycolmap<5" pillow-heif'
EXPECTED = "expected a JPEG, a PNG, or a TIFF of 8 or 16 bits and no floats"
Turn = Image.Transpose
TURNS = {  # what each EXIF orientation asks for
    2: Turn.FLIP_LEFT_RIGHT,
    3: Turn.ROTATE_180,
    4: Turn.FLIP_TOP_BOTTOM,
    5: Turn.TRANSPOSE,
    6: Turn.ROTATE_270,
    7: Turn.TRANSVERSE,
    8: Turn.ROTATE_90,
}
SIDEWAYS = (5, 6, 7, 8)  # these swap width and height
UNDO = {6: 8, 8: 6}  # these undo each other, and the rest undo themselves


def in_threads(
    what: str, work: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """`map` over photographs, with a progress bar."""
    with progress_bar(what, len(items), "photographs") as bar:
        for result in threaded_map(work, items):
            yield result
            bar.update()


@cache
def _learn_heic() -> None:
    try:
        import pillow_heif
    except ImportError as error:
        raise WorkshopError(f"to read HEIC, {INSTALL}") from error
    pillow_heif.register_heif_opener()


@contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    """A picture that is not yet decoded, and plain words if it cannot be."""
    with naming(path):
        if path.suffix.lower() in HEIC:
            _learn_heic()
        try:
            with Image.open(path) as image:
                yield image
        except UnidentifiedImageError as error:
            raise WorkshopError(EXPECTED) from error
        except (
            Image.DecompressionBombError,
            EOFError,
            RuntimeError,
            SyntaxError,
            ValueError,
        ) as error:
            raise WorkshopError(f"it cannot be decoded: {error}") from error


def orientation(image: Image.Image) -> int:
    """Its EXIF orientation: 1 for upright, or a key of `TURNS`.

    Pillow turns a TIFF upright as it loads, and no other format. So load it
    now, after the tag is read, and let `decoded` turn it back.
    """
    tag = image.getexif().get(ExifTags.Base.Orientation, 1)
    if image.format == "TIFF":
        image.load()
    return tag


def decoded(image: Image.Image, tag: int, longest_px: int) -> Image.Image:
    """The pixels as they are stored, shrunk to fit, and never enlarged.

    They are 8-bit RGB, or RGBA if some are transparent.
    """
    picture = _shrunk(image, longest_px)
    if image.format == "TIFF" and tag in TURNS:
        return picture.transpose(TURNS[UNDO.get(tag, tag)])
    return picture


def _shrunk(image: Image.Image, longest_px: int) -> Image.Image:
    if image.format == "TIFF" and image.mode in ("F", "I"):
        # Nothing says which value is white.
        raise WorkshopError(f"it holds 32-bit values: {EXPECTED}")
    zoom = min(longest_px / max(image.size), 1)
    width, height = (max(round(zoom * side), 1) for side in image.size)
    # A JPEG shrinks as it decodes, and then may end inside its last pixel.
    _, box = image.draft(None, (width, height)) or (None, None)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    picture = image if image.mode == mode else image.convert(mode)
    picture = picture.resize((width, height), box=box, reducing_gap=2)
    if mode == "RGBA" and picture.getchannel("A").getextrema()[0] == 255:
        return picture.convert("RGB")
    return picture
