"""Splats in a PLY file, as the trainers write them."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shared import activation
from shared.arrays import Floats
from shared.formats import packing, ply_hints
from shared.formats.blocks import block_slices, decode_blocks
from shared.formats.capture import Capture, first_few
from shared.formats.ply_container import Element, Table, columns, write_header
from shared.formats.ply_motion import MovingLayout, set_moving
from shared.formats.precision import without_needless_origin
from shared.splats import HARMONIC_COUNTS, Splats
from shared.system.errors import WorkshopError
from shared.system.files import writing
from shared.transform import choose_origin

CENTER = ("x", "y", "z")
COLOR = ("f_dc_0", "f_dc_1", "f_dc_2")
NORMAL = ("nx", "ny", "nz")  # trainers write zeros
PLAIN_COLOR = ("red", "green", "blue")
SCALE = ("scale_0", "scale_1", "scale_2")
ROTATION = ("rot_0", "rot_1", "rot_2", "rot_3")
LINEAR_OPACITY = "opacity_linear"  # already activated, and it may pass 1
SAMPLED_PLACES, SAMPLED_ROWS = 32, 32  # for finding a far scene's middle
# A 2DGS disc gets a third scale, of this share of its smaller one.
DISC_THICKNESS = 1e-4


def read_ply(vertex: Element, moving: MovingLayout | None = None) -> Capture:
    _require_splat_columns(vertex)
    rest = rest_columns(vertex)
    origin = _origin(vertex)

    def decode(which: slice) -> Splats:
        rows = vertex.read(which)
        splats = Splats(
            centers=_centers(rows, origin),
            scales=_scales(rows, discs=not vertex.has(*SCALE)),
            rotations=packing.unit_rotations(columns(rows, ROTATION)),
            opacities=_opacities(rows, linear=vertex.has(LINEAR_OPACITY)),
            colors=colors_of(rows, plain=not vertex.has(*COLOR)),
            harmonics=harmonics_of(rows, rest),
        )
        if not moving:
            return splats
        if moving.plain_f_dc and vertex.has(*COLOR):
            splats = replace(splats, colors=columns(rows, COLOR))
        return set_moving(splats, columns(rows, ROTATION), moving.motion(rows))

    also_read = rest + (moving.columns if moving else ())
    notes = degree_notes(rest) + _unread_notes(vertex, also_read)
    if not vertex.has(*SCALE):
        notes += (packing.DISCS_NOTE,)
    name = moving.name if moving else "PLY"
    capture = decode_blocks(name, vertex.count, decode, origin=origin)
    if moving:
        capture = replace(capture, frame_count=moving.frame_count)
    return capture.with_notes(*notes)


def write_ply(splats: Splats, path: Path, up: Floats | None = None) -> None:
    """Write the layout that every viewer reads, in doubles if it must be."""
    splats = without_needless_origin(splats)
    dtype = [
        (name, block.dtype)
        for names, block in _stored(splats[:1]).items()
        for name in names
    ]
    with writing(path) as stream:
        comments = ply_hints.comments(splats, up)
        write_header(stream, dtype, len(splats), comments)
        for rows in block_slices(len(splats)):
            blocks = _stored(splats[rows]).values()
            # As 32-bit words, floats and doubles can stand side by side.
            words = [block.view("<u4") for block in blocks if block.size]
            stream.write(np.hstack(words).data)


def _stored(splats: Splats) -> dict[tuple[str, ...], Floats]:
    """The file's columns, in groups (N, K) under their K names."""
    by_channel = splats.harmonics.transpose(0, 2, 1).reshape(len(splats), -1)
    blocks = {
        CENTER: splats.centers,
        NORMAL: np.zeros_like(splats.centers),
        COLOR: activation.stored_color(splats.colors),
        _rest_names(by_channel.shape[1]): by_channel,
        ("opacity",): activation.stored_opacity(splats.opacities)[:, None],
        SCALE: activation.stored_scale(splats.scales),
        ROTATION: splats.rotations,
    }
    if splats.origin.any():
        blocks[CENTER] = splats.origin + splats.centers
    return blocks


def write_standard_ply(capture: Capture, path: Path) -> list[str]:
    """Write a PLY, which holds all that a splat has."""
    write_ply(capture.splats, path, capture.up)
    if capture.splats.origin.any():
        return ["positions are doubles, which not every viewer keeps"]
    return []


def rest_columns(element: Element) -> tuple[str, ...]:
    """The names of the SH columns, in the order of their numbers."""
    total = sum(name.startswith("f_rest_") for name in element.dtype.names)
    names = _rest_names(total)
    counts = (*HARMONIC_COUNTS, packing.DEGREE_4_COUNT)
    if total / 3 not in counts or not element.has(*names):
        raise WorkshopError(
            f"its {total} f_rest columns are not those of any SH degree"
        )
    return names


def degree_notes(rest: tuple[str, ...]) -> tuple[str, ...]:
    cut = len(rest) == 3 * packing.DEGREE_4_COUNT
    return (packing.DEGREE_4_NOTE,) if cut else ()


# region harmonics_of
def harmonics_of(
    rows: Table, rest: tuple[str, ...], dtype: str = "f4"
) -> NDArray[Any]:
    """The SH columns as (N, K, 3)."""
    if not rest:
        return np.empty((len(rows), 0, 3), dtype)
    # The file lists all of red's coefficients, then green's, then blue's.
    channels = np.hsplit(columns(rows, rest, dtype), 3)
    return packing.up_to_degree_3(np.stack(channels, axis=-1))
    # endregion harmonics_of


def _unread_notes(vertex: Element, more: tuple[str, ...]) -> tuple[str, ...]:
    color = COLOR if vertex.has(*COLOR) else PLAIN_COLOR
    known = {*CENTER, *NORMAL, *color, *more, *SCALE, *ROTATION}
    known |= {"opacity", LINEAR_OPACITY}
    unread = [name for name in vertex.dtype.names if name not in known]
    return (f"columns left out: {first_few(unread)}",) if unread else ()


def _rest_names(count: int) -> tuple[str, ...]:
    return tuple(f"f_rest_{i}" for i in range(count))


def _require_splat_columns(vertex: Element) -> None:
    color = PLAIN_COLOR if vertex.has(*PLAIN_COLOR) else COLOR
    if vertex.has("f_anchor_feat_0"):
        raise WorkshopError(
            "these are Scaffold-GS's anchors, which only its networks turn "
            "into splats: use its own viewer, or train the same photographs "
            "with a plain 3DGS trainer"
        )
    opacity = LINEAR_OPACITY if vertex.has(LINEAR_OPACITY) else "opacity"
    needed = (*CENTER, *color, opacity, *SCALE[:2], *ROTATION)
    missing = ", ".join(name for name in needed if not vertex.has(name))
    if missing and not vertex.has(SCALE[0]):
        raise WorkshopError(
            f"this is a point cloud or a mesh, not splats: it lacks {missing}."
            " Open the trainer's result, usually"
            " point_cloud/iteration_N/point_cloud.ply"
        )
    if missing:
        raise WorkshopError(f"its splats lack the columns {missing}")


def _origin(vertex: Element) -> Floats:
    """What to subtract (3,) from positions, if they have digits to lose."""
    if all(np.can_cast(vertex.dtype[name], "f4") for name in CENTER):
        return np.zeros(3)
    starts = range(0, vertex.count, 1 + vertex.count // SAMPLED_PLACES)
    rows = np.concatenate([
        vertex.read(slice(start, min(start + SAMPLED_ROWS, vertex.count)))
        for start in starts
    ])  # fmt: skip
    rows = rows[columns(rows, ROTATION).any(axis=1)]  # not the rows of zeros
    scales = _scales(rows, discs=not vertex.has(*SCALE))
    return choose_origin(columns(rows, CENTER, "f8"), scales)


def _centers(rows: Table, origin: Floats) -> Floats:
    if origin.any():
        return columns(rows, CENTER, "f8") - origin
    return columns(rows, CENTER)


def _opacities(rows: Table, *, linear: bool) -> Floats:
    if linear:
        return rows[LINEAR_OPACITY].astype("f4")
    return activation.activate_opacity(rows["opacity"].astype("f4"))


def _scales(rows: Table, *, discs: bool) -> Floats:
    if not discs:
        return activation.activate_scale(columns(rows, SCALE))
    disc = activation.activate_scale(columns(rows, SCALE[:2]))
    return np.column_stack([disc, DISC_THICKNESS * disc.min(axis=1)])


def colors_of(rows: Table, *, plain: bool) -> Floats:
    if not plain:
        return activation.activate_color(columns(rows, COLOR))
    kind = rows.dtype["red"]
    white = 1 if kind.kind == "f" else 65535 if kind.itemsize == 2 else 255
    return columns(rows, PLAIN_COLOR) / np.float32(white)
