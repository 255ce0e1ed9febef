"""Splats in a PLY file, as the trainers write them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.lib import recfunctions

from shared import activation
from shared.arrays import Floats
from shared.errors import WorkshopError
from shared.files import writing
from shared.formats.capture import TRAINERS_UP, UP_AXES, Capture
from shared.formats.ply_container import Table, read_tables, write_table
from shared.splats import HARMONIC_COUNTS, Splats

CENTER = ("x", "y", "z")
COLOR = ("f_dc_0", "f_dc_1", "f_dc_2")
COLOR_BYTES = ("red", "green", "blue")
SCALE = ("scale_0", "scale_1", "scale_2")
ROTATION = ("rot_0", "rot_1", "rot_2", "rot_3")
DEGREE_4_COUNT = 24
# A 2DGS disc gets a third scale, of this share of its smaller one.
DISC_THICKNESS = 1e-4
# Brush's "y" means -y, and nerfstudio's "z" means +z.
UP_HINTS = {"vertical axis: y": "-y", "vertical axis: z": "+z"}
ANTIALIASED_HINTS = ("splatrendermode: mip", "antialiased 1")


def read_ply(path: Path) -> Capture:
    ply = read_tables(path)
    if "vertex" not in ply.tables:
        raise WorkshopError("this PLY has no table of vertices, so no splats")
    rows = ply.tables["vertex"]
    _require_splat_columns(rows)
    hints = [comment.lower() for comment in ply.comments]
    notes: list[str] = []
    splats = Splats(
        centers=columns(rows, CENTER),
        scales=_scales(rows, notes),
        rotations=activation.activate_rotation(columns(rows, ROTATION)),
        opacities=activation.activate_opacity(rows["opacity"].astype("f4")),
        colors=_colors(rows),
        harmonics=_harmonics(rows, notes),
        antialiased=any(hint in ANTIALIASED_HINTS for hint in hints),
    )
    up = next((UP_HINTS[h] for h in hints if h in UP_HINTS), TRAINERS_UP)
    return Capture(splats, "PLY", np.array(UP_AXES[up]), notes=tuple(notes))


def write_ply(splats: Splats, path: Path) -> None:
    """Write the layout that every viewer reads."""
    by_channel = splats.harmonics.transpose(0, 2, 1).reshape(len(splats), -1)
    blocks = {
        CENTER: splats.centers,
        ("nx", "ny", "nz"): np.zeros_like(splats.centers),
        COLOR: activation.stored_color(splats.colors),
        _rest_names(by_channel.shape[1]): by_channel,
        ("opacity",): activation.stored_opacity(splats.opacities)[:, None],
        SCALE: activation.stored_scale(splats.scales),
        ROTATION: splats.rotations,
    }
    dtype = [(name, "<f4") for names in blocks for name in names]
    table = np.hstack(list(blocks.values()), dtype="<f4").view(dtype)[:, 0]
    comments = ["SplatRenderMode: mip"] if splats.antialiased else []
    with writing(path) as stream:
        write_table(stream, table, comments)


def columns(rows: Table, names: Sequence[str]) -> Floats:
    """Some columns, picked by name, as (N, len(names))."""
    return recfunctions.structured_to_unstructured(rows[list(names)], "f4")


def _has(rows: Table, names: Sequence[str]) -> bool:
    return set(names) <= set(rows.dtype.names or ())


def _rest_names(count: int) -> tuple[str, ...]:
    return tuple(f"f_rest_{i}" for i in range(count))


def _require_splat_columns(rows: Table) -> None:
    color = COLOR_BYTES if _has(rows, COLOR_BYTES) else COLOR
    needed = (*CENTER, *color, "opacity", *SCALE[:2], *ROTATION)
    missing = ", ".join(name for name in needed if not _has(rows, [name]))
    if missing and not _has(rows, SCALE[:1]):
        raise WorkshopError(
            f"this is a point cloud or a mesh, not splats: it lacks {missing}."
            " Open the trainer's result, usually"
            " point_cloud/iteration_N/point_cloud.ply"
        )
    if missing:
        raise WorkshopError(f"its splats lack the columns {missing}")


def _scales(rows: Table, notes: list[str]) -> Floats:
    if _has(rows, SCALE):
        return activation.activate_scale(columns(rows, SCALE))
    notes.append("these are flat 2DGS discs, so the picture is approximate")
    disc = activation.activate_scale(columns(rows, SCALE[:2]))
    return np.column_stack([disc, DISC_THICKNESS * disc.min(axis=1)])


def _colors(rows: Table) -> Floats:
    if _has(rows, COLOR):
        return activation.activate_color(columns(rows, COLOR))
    kind = rows.dtype["red"]
    white = 1 if kind.kind == "f" else 65535 if kind.itemsize == 2 else 255
    return columns(rows, COLOR_BYTES) / np.float32(white)


def _harmonics(rows: Table, notes: list[str]) -> Floats:
    total = sum(name.startswith("f_rest_") for name in rows.dtype.names or ())
    names = _rest_names(total)
    count = total / 3
    if count not in (*HARMONIC_COUNTS, DEGREE_4_COUNT) or not _has(
        rows, names
    ):
        raise WorkshopError(
            f"its {total} f_rest columns are not those of any SH degree"
        )
    if count == 0:
        return np.empty((len(rows), 0, 3))
    if count == DEGREE_4_COUNT:
        notes.append("SH degree 4 was cut to degree 3")
    # The file lists all of red's coefficients, then green's, then blue's.
    by_channel = columns(rows, names).reshape(len(rows), 3, total // 3)
    return by_channel.transpose(0, 2, 1)[:, : HARMONIC_COUNTS[-1]]
