"""Read a dataset's photographs, each turned as it was when it was posed.

A photograph's EXIF tag may say to turn it. COLMAP ignores the tag and poses
the stored pixels; other tools turn them first. No file records which was done.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

from shared.arrays import Floats, Size
from shared.camera import Camera
from shared.fit.dataset import Photo, pixels_of
from shared.formats.datasets.decoding import (
    SIDEWAYS,
    TURNS,
    Turn,
    decoded,
    opened,
    orientation,
)
from shared.formats.datasets.lenses import sources_for
from shared.formats.datasets.views import View
from shared.system.errors import WorkshopError

# A few thousand splats hold no finer detail than a picture of this size.
LONGEST_PX = 800
# Which way the sky is, as right and up, in pixels stored with these tags.
TOPS = {3: (0, -1), 6: (-1, 0), 8: (1, 0)}
# Turning must raise the mean of `_agreement` by this much, to be believed.
CLEAR_GAIN = 0.05


@dataclass(frozen=True)
class Reading:
    """A photograph, and its turned self if that fits the camera as well."""

    shrunk: bool
    photo: Photo
    turned: Photo | None = None


def read_photograph(
    view: View, path: Path, mask_path: Path | None, longest_px: int
) -> Reading:
    with opened(path) as image:
        tag = orientation(image)
        turns = _ways_to_fit(image, tag, view)
        shrunk = max(image.size) > longest_px
        stored = decoded(image, tag, longest_px)
    photos = []
    for turn in turns:
        picture = stored if turn is None else stored.transpose(turn)
        mask = _read_mask(mask_path, picture.size) if mask_path else None
        photo = _undistorted(view, picture, mask)
        on_its_side = turn is None and tag in TOPS
        photos.append(replace(photo, top=TOPS[tag]) if on_its_side else photo)
    return Reading(shrunk, *photos)


def as_posed(
    readings: Sequence[Reading], points: Floats, colors: Floats
) -> list[Photo]:
    """Each photograph as stored, or each as turned.

    A picture that is upside down has the same shape either way. Then take the
    way in which the points (N, 3) land on pixels of their own colours (N, 3).
    One tool posed all the photographs, so one answer holds for all.
    """
    stored = [reading.photo for reading in readings]
    pairs = [(r.photo, r.turned) for r in readings if r.turned]
    if not (pairs and len(points)):
        return stored
    if (colors == colors[:1]).all():
        # The points have no colours: take some from the undoubted pictures.
        seen = [_colors_in(r.photo, points) for r in readings if not r.turned]
        with np.errstate(invalid="ignore"):  # NaN for a point that none sees
            mean = np.nansum(seen, axis=0) / np.isfinite(seen).sum(axis=0)
        colors = mean if seen else colors
    gains = [
        _agreement(turned, points, colors) - _agreement(photo, points, colors)
        for photo, turned in pairs
    ]
    if np.mean(gains) < CLEAR_GAIN:
        return stored
    return [reading.turned or reading.photo for reading in readings]


def _colors_in(photo: Photo, points: Floats) -> Floats:
    """Each point's pixel (N, 3), or NaN where it is out of the picture."""
    inside, (column, row) = pixels_of(points, photo.camera)
    colors = np.full(points.shape, np.nan)
    colors[inside] = photo.picture[row, column, :3] / 255
    return colors


def _agreement(photo: Photo, points: Floats, colors: Floats) -> float:
    """How the points' colours correlate with their pixels', from -1 to 1."""
    both = np.hstack([_colors_in(photo, points), colors])
    both = both[np.isfinite(both).all(axis=1)]
    ours, theirs = np.hsplit(both - both.sum(axis=0) / max(len(both), 1), 2)
    spread = np.linalg.norm(ours) * np.linalg.norm(theirs)
    return float(np.vdot(ours, theirs) / max(spread, 1e-9))


def _same_shape(a: Size, b: Size) -> bool:
    """Whether one is the other scaled, with each side rounded either way."""
    (width, height), large = sorted((a, b))
    return abs(width * large[1] - height * large[0]) < sum(large)


def _ways_to_fit(
    image: Image.Image, tag: int, view: View
) -> list[Turn | None]:
    """The turns that give it the camera's shape. None is no turn."""
    camera, stored = view.camera, image.size
    upright = stored[::-1] if tag in SIDEWAYS else stored
    if image.format == "TIFF":  # `orientation` has had Pillow turn it
        stored, upright = upright, stored
    ways: list[Turn | None] = []
    if _same_shape(stored, camera.size) and not (
        view.upright and tag in TURNS
    ):
        ways.append(None)
    if tag in TURNS and _same_shape(upright, camera.size):
        ways.append(TURNS[tag])
    if not ways:
        raise WorkshopError(
            f"it is {upright[0]}x{upright[1]}, but its camera is "
            f"{camera.size[0]}x{camera.size[1]}, which is another shape"
        )
    return ways


def _read_mask(path: Path, size: Size) -> Image.Image:
    """255 where a pixel counts: where the file is neither black nor clear."""
    with opened(path) as image:
        if not _same_shape(image.size, size):
            raise WorkshopError(
                f"this mask is {image.width}x{image.height}, which is not "
                "its photograph's shape"
            )
        grey = np.asarray(image.convert("LA"))
        # Labels may be 0 and 1, and a JPEG's black is not quite 0.
        counts = grey[..., 0] > (127 if image.format == "JPEG" else 0)
        mask = Image.fromarray(counts & (grey[..., 1] > 0)).convert("L")
    return mask.resize(size, Image.Resampling.BOX)


def _undistorted(
    view: View, picture: Image.Image, mask: Image.Image | None
) -> Photo:
    camera = _scaled(view.camera, picture.size)
    counts = None if mask is None else np.asarray(mask)
    if sources := sources_for(view.lens, camera):
        # Times alpha, so that a clear pixel's colour does not leak out.
        mode = picture.mode.replace("A", "a")
        planes = [
            Image.fromarray(sources.resample(np.asarray(plane)))
            for plane in picture.convert(mode).split()
        ]
        picture = Image.merge(mode, planes).convert(picture.mode)
        if counts is None:  # the camera's photographs all share this one
            valid = sources.inside
        else:
            valid = sources.inside & (sources.resample(counts) == 255)
    else:
        valid = np.array(True) if counts is None else counts == 255
    pixels = np.asarray(picture)
    return Photo(view.name, camera, pixels, None if valid.all() else valid)


def _scaled(camera: Camera, size: Size) -> Camera:
    """The same view. Each side was rounded, so each has its own factor."""
    x, y = np.divide(size, camera.size)
    (fx, fy), (cx, cy) = camera.focal_px, camera.principal_px
    return replace(
        camera,
        size=size,
        focal_px=(fx * x, fy * y),
        principal_px=(cx * x, cy * y),
    )
