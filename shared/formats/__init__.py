"""Files in, `Splats` out. Every conversion happens here, once."""

from pathlib import Path

import numpy as np

from shared.errors import WorkshopError, naming
from shared.formats.capture import Capture, without_unusable
from shared.formats.ply import read_ply
from shared.formats.splat import read_splat

HEAD_BYTES = 64  # enough for every signature
# What people get in place of the file that they meant to download.
IMPOSTORS = {
    ("version https://git-lfs",): (
        "this is a Git LFS pointer, not the file: run `git lfs pull`"
    ),
    ("<!doctype", "<html"): (
        "this is a web page, not splats: download the raw file"
    ),
}


def read_capture(path: Path) -> Capture:
    """Read a splat file, telling its format by its content."""
    # Overflow and 0/0 are how bad rows show: they are dropped afterwards.
    with naming(path), np.errstate(all="ignore"):
        with path.open("rb") as stream:
            head = stream.read(HEAD_BYTES)
        return without_unusable(_decode(path, head))


def _decode(path: Path, head: bytes) -> Capture:
    if not head:
        raise WorkshopError("the file is empty")
    text = head.decode("utf-8-sig", "replace").lstrip().lower()
    for signature, cause in IMPOSTORS.items():
        if text.startswith(signature):
            raise WorkshopError(cause)
    if text.startswith("ply"):
        return read_ply(path)
    if path.suffix.lower() == ".splat":  # the one format with no signature
        return read_splat(path)
    raise WorkshopError("not a splat file: it is neither PLY nor .splat")
