"""Niantic's .spz, versions 1 to 4: an array of bytes for each property."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from shared import activation
from shared.arrays import Bytes, Floats
from shared.formats import packing
from shared.formats.blocks import block_slices, decode_blocks
from shared.formats.capture import (
    UP_AXES,
    UP_GUESS,
    Capture,
    axis_vector,
    nearest_axis,
)
from shared.formats.placing import placed
from shared.formats.precision import require_no_origin, typical_size
from shared.formats.spz_container import (
    ANTIALIASED,
    Header,
    SpzFile,
    pack,
    unpack,
)
from shared.splats import Splats
from shared.system.errors import WorkshopError
from shared.system.files import writing
from shared.system.threads import threaded_map

COLOR_SCALE = 0.15  # f_dc is shrunk by this, to fit colours past 0..1
WRITTEN_VERSION = 3  # the newest that most viewers read
MAX_FRACTIONAL_BITS = 24
LEAST_SCALE, MOST_SCALE = np.exp([-10, 255 / 16 - 10])
# The picture suffers once positions are rounded to this share of a typical
# splat's size, or once this share of the splats is too large to be held.
COARSEST_STEP = 0.5
MOST_CLIPPED = 0.05
# The format says that +y is up, but many files keep a PLY's axes. We note up
# as the name in gzip's header, which other readers pass over.
SPECIFIED_UP = "+y"
UP_HINTS = {f"up={axis}": axis for axis in UP_AXES}
# Adobe's extension picks one of AXES, counting from 1. Its letters say where
# x, y and z point: left or right, up or down, front or back.
AXES_EXTENSION = 0xADBE0003
AXES = [
    x + yz
    for yz in ("DB", "UB", "DF", "UF", "FD", "FU", "BD", "BU")
    for x in "LR"
]
DIRECTIONS = {"R": "+x", "L": "-x", "U": "+y", "D": "-y", "B": "+z", "F": "-z"}


def read_spz(path: Path) -> Capture:
    with path.open("rb") as stream:
        file = unpack(stream)
    header, hints = file.header, file.name.split()
    name = f".spz version {header.version}"
    capture = decode_blocks(
        name,
        header.count,
        decoder(file),
        antialiased=header.antialiased,
        blur_variance=packing.hinted_blur(hints),
    )
    if header.degree == 4:
        capture = capture.with_notes(packing.DEGREE_4_NOTE)
    if ups := [UP_HINTS[hint] for hint in hints if hint in UP_HINTS]:
        return capture.with_up(axis_vector(ups[0]))
    number = int.from_bytes(file.extensions.get(AXES_EXTENSION, b""), "little")
    if 1 <= number <= len(AXES):
        return _with_axes(capture, AXES[number - 1])
    return capture.with_up(axis_vector(SPECIFIED_UP)).with_notes(UP_GUESS)


def _with_axes(capture: Capture, letters: str) -> Capture:
    """Each row of `axes` is one of the file's axes, in a world with +y up."""
    axes = np.array([axis_vector(DIRECTIONS[letter]) for letter in letters])
    if np.linalg.det(axes) < 0:
        mirrored = placed(capture.splats, np.diag([-1.0, 1, 1]), np.zeros(3))
        capture = replace(capture, splats=mirrored)
        capture = capture.with_notes("its axes are left-handed: x is negated")
    return capture.with_up(axes[:, 1])


def decoder(file: SpzFile) -> Callable[[slice], Splats]:
    def decode(which: slice) -> Splats:
        center, opacity, color, scale, rotation, sh = (
            array[which] for array in file.arrays
        )
        sh = packing.up_to_degree_3(sh.reshape(len(sh), sh.shape[1] // 3, 3))
        return Splats(
            centers=_centers(center, file.header),
            scales=activation.activate_scale(scale / np.float32(16) - 10),
            rotations=_rotations(rotation)[:, packing.XYZW],
            opacities=opacity[:, 0] / 255,
            colors=activation.activate_color(
                (color / 255 - 0.5) / COLOR_SCALE
            ),
            harmonics=sh / np.float32(128) - 1,
        )

    return decode


def require_fit(splats: Splats) -> None:
    """Refuse a scene that the format's fixed ranges would ruin."""
    require_no_origin(splats)
    size, step = typical_size(splats), 2.0 ** -_fractional_bits(splats)
    large = np.count_nonzero((splats.scales > MOST_SCALE).any(axis=1))
    if size < 2 * LEAST_SCALE or large > MOST_CLIPPED * len(splats):
        raise WorkshopError(
            f".spz holds scales from {LEAST_SCALE:.2g} to {MOST_SCALE:.0f}, "
            "which would ruin this scene: write a .ply or a .splat"
        )
    if step <= COARSEST_STEP * size:
        return
    # 23 bits of a fine enough step go four times this far. So the scene fits
    # if its middle is within this of the origin, and all else of the middle.
    reach = 2.0 ** (21 + np.floor(np.log2(COARSEST_STEP * size)))
    if np.abs(np.median(splats.centers, axis=0)).max() > reach:
        way_out = "move it to the origin (convert --recenter)"
    else:
        way_out = f"leave out the farthest (convert --crop {reach:.0f})"
    raise WorkshopError(
        f"with splats as far out as {np.abs(splats.centers).max():.3g}, .spz "
        f"would round positions to steps of {step:.2g}, and ruin splats of "
        f"size {size:.2g}: write a .ply or a .splat, or {way_out}"
    )


def write_spz(capture: Capture, path: Path) -> list[str]:
    """Write a .spz, and return what it could not hold."""
    splats, up = capture.splats, nearest_axis(capture.up)
    bits = _fractional_bits(splats)
    encoded = threaded_map(
        lambda rows: _encode(splats[rows], bits), block_slices(len(splats))
    )
    blocks, clipped = zip(*encoded, strict=True)
    far, colors, scales, harmonics = np.sum(clipped, axis=0).tolist()

    flags = ANTIALIASED * splats.antialiased
    header = Header(WRITTEN_VERSION, len(splats), splats.degree, bits, flags)
    hints = [] if UP_GUESS in capture.notes else [f"up={up}"]
    name = " ".join(hints + packing.blur_hint(splats))
    # The file has every block's centres, then every block's opacities, ...
    arrays = chain(*zip(*blocks, strict=True))
    with writing(path) as stream:
        pack(stream, header, arrays, name)

    losses = {
        f"positions are rounded to steps of {2.0**-bits:.2g}, rotations to "
        "10 bits and the rest to 8": True,
        f"{far:,} positions are too far out, and are clipped": far,
        f"{colors:,} splats' colours are clipped": colors,
        f"{scales:,} splats' scales are clipped to "
        f"{LEAST_SCALE:.2g}..{MOST_SCALE:.0f}": scales,
        f"{harmonics:,} splats' SH are clipped to -1..1": harmonics,
        f"other viewers will take +y for up, not {up}, unless you convert "
        "with --turn-up +y": up != SPECIFIED_UP,
    }
    return [loss for loss, happens in losses.items() if happens]


def _fractional_bits(splats: Splats) -> int:
    """Spend a position's 24 bits on the scene's own range."""
    _, range_bits = np.frexp(max(splats.centers.max(), -splats.centers.min()))
    return int(np.clip(23 - range_bits, 0, MAX_FRACTIONAL_BITS))


def _encode(splats: Splats, bits: int) -> tuple[list[Bytes], list[int]]:
    """The file's arrays, and how many splats were clipped in four of them."""
    fixed = np.rint(splats.centers * 2.0**bits)
    far = int((np.abs(fixed) > 2**23).any(axis=1).sum())
    fixed = np.clip(fixed, -(2**23), 2**23 - 1).astype("<i4")
    center = fixed.view(np.uint8).reshape(-1, 3, 4)[..., :3]

    f_dc = activation.stored_color(splats.colors)
    log_scale = activation.stored_scale(splats.scales)
    opacity, _ = packing.clipped_bytes(255 * splats.opacities)
    color, colors = packing.clipped_bytes(255 * (f_dc * COLOR_SCALE + 0.5))
    scale, scales = packing.clipped_bytes(16 * (log_scale + 10))
    sh, harmonics = packing.clipped_bytes(128 * (splats.harmonics + 1))
    rotation = _packed_rotations(splats.rotations[:, np.argsort(packing.XYZW)])
    arrays = [center, opacity, color, scale, rotation, sh]
    return arrays, [far, colors, scales, harmonics]


def _centers(data: Bytes, header: Header) -> Floats:
    if header.version == 1:
        return data.view("<f2")
    # Put 24 bits at the top of 32, so that the sign is in its place.
    words = np.zeros((len(data), 3, 4), np.uint8)
    words[..., 1:] = data.reshape(-1, 3, 3)
    return words.view("<i4")[..., 0] / 2.0 ** (8 + header.fractional_bits)


def _rotations(data: Bytes) -> Floats:
    """Quaternions (N, 4) in the file's order, xyzw."""
    if data.shape[1] == 3:  # w is always the one left out
        return packing.with_largest(data / 127.5 - 1, np.full(len(data), 3))
    fields = packing.bit_fields(data.view("<u4")[:, 0], 2, 1, 9, 1, 9, 1, 9)
    sign = 1 - 2.0 * fields[:, 1::2]
    others = sign * fields[:, 2::2] / (511 * np.sqrt(2))
    return packing.with_largest(others, fields[:, 0])


def _packed_rotations(xyzw: Floats) -> Bytes:
    others, omitted = packing.without_largest(xyzw)
    size = np.minimum(np.rint(np.abs(others) * 511 * np.sqrt(2)), 511)
    fields = size.astype(np.int64) | (others < 0) << 9
    words = omitted << 30 | (fields << (20, 10, 0)).sum(axis=1)
    return words.astype("<u4").view(np.uint8)
