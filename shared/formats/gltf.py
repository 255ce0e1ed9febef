"""Splats in a .glb or a .gltf, by the extension KHR_gaussian_splatting."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from shared import activation
from shared.arrays import Floats
from shared.formats import spz
from shared.formats.blocks import block_slices, gather
from shared.formats.capture import Capture, axis_vector
from shared.formats.checks import described_by, require_count, whole
from shared.formats.gltf_container import Gltf, open_gltf
from shared.formats.packing import DEGREE_4_NOTE, XYZW, unit_rotations
from shared.formats.placing import placed
from shared.formats.spz_container import unpack
from shared.splats import Splats
from shared.system.errors import WorkshopError
from shared.transform import choose_origin

EXTENSION = "KHR_gaussian_splatting"
SPZ_EXTENSION = f"{EXTENSION}_compression_spz"  # with or without `_2`
OTHER_COMPRESSIONS = ("meshopt_compression", "draco_mesh_compression")
SPECIFIED_UP = "+y"
LINEAR_COLOR = "lin_rec709_display"
MAX_PRIMITIVES = 10_000
WAY_OUT = "export it again as PLY or .spz"

Decode = Callable[[slice], Splats]


@dataclass(frozen=True)
class Primitive:
    """glTF's word for one part of a mesh: here, a list of splats."""

    entry: dict[str, Any]
    matrix: Floats  # (4, 4), to the world

    @property
    def settings(self) -> dict[str, Any]:
        return self.entry["extensions"][EXTENSION]

    @property
    def linear_color(self) -> bool:
        return self.settings.get("colorSpace") == LINEAR_COLOR

    def in_the_world(self, block: Splats, origin: Floats) -> Splats:
        block = _as_srgb(block) if self.linear_color else block
        return placed(block, self.matrix[:3, :3], self.matrix[:3, 3] - origin)


def read_gltf(path: Path) -> Capture:
    with described_by("its glTF description"):
        gltf = open_gltf(path)
        primitives = _primitives(gltf)
        counts = [_count(gltf, primitive) for primitive in primitives]
        require_count(sum(counts))
        decoders, modes = zip(
            *map(partial(_decoder, gltf), primitives, counts), strict=True
        )
        first = decoders[0](next(block_slices(counts[0])))
        origin = _origin(first, primitives[0].matrix)
        blocks = (
            primitive.in_the_world(decode(rows), origin)
            for primitive, decode, count in zip(
                primitives, decoders, counts, strict=True
            )
            for rows in block_slices(count)
        )
        capture = gather(
            "glTF", sum(counts), blocks, origin=origin, antialiased=modes[0]
        ).with_notes(*_notes(primitives))
    return capture.with_up(axis_vector(SPECIFIED_UP))


def _primitives(gltf: Gltf) -> list[Primitive]:
    for name in gltf.tree.get("extensionsRequired", []):
        if name.endswith(OTHER_COMPRESSIONS):
            raise WorkshopError(f"we do not read {name!r:.60}: {WAY_OUT}")
    with_splats: dict[int, list[dict[str, Any]]] = {
        id(mesh): [
            entry
            for entry in mesh["primitives"]
            if EXTENSION in entry.get("extensions", {})
        ]
        for mesh in gltf.tree.get("meshes", [])
    }
    found = (
        Primitive(entry, matrix)
        for mesh, matrix in gltf.meshes()
        for entry in with_splats[id(mesh)]
    )
    primitives = list(islice(found, MAX_PRIMITIVES + 1))
    if not primitives:
        raise WorkshopError(
            "this is a point cloud or a mesh, not splats: "
            f"nothing in its scene uses {EXTENSION}"
        )
    if len(primitives) > MAX_PRIMITIVES:
        raise WorkshopError(
            f"it has too many primitives: the limit is {MAX_PRIMITIVES:,}"
        )
    return primitives


def _count(gltf: Gltf, primitive: Primitive) -> int:
    if (kernel := primitive.settings.get("kernel", "ellipse")) != "ellipse":
        raise WorkshopError(f"we draw no {kernel!r:.40} kernel, only ellipses")
    entry = primitive.entry
    rows = entry.get("indices", entry["attributes"]["POSITION"])
    count = whole(gltf.item("accessors", rows)["count"])
    require_count(count)
    return count


def _decoder(
    gltf: Gltf, primitive: Primitive, count: int
) -> tuple[Decode, bool]:
    """How to decode a primitive's rows, and whether it is antialiased."""
    for name, packed in primitive.settings.get("extensions", {}).items():
        if name.startswith(SPZ_EXTENSION):
            file = unpack(io.BytesIO(gltf.view(packed["bufferView"]).data))
            if file.header.count != count:
                raise ValueError("its count is not that of its .spz")
            return spz.decoder(file), file.header.antialiased
    return _plain_decoder(gltf, primitive.entry), False


def _plain_decoder(gltf: Gltf, entry: dict[str, Any]) -> Decode:
    attributes = {
        name.removeprefix(f"{EXTENSION}:"): index
        for name, index in entry["attributes"].items()
    }
    if "COLOR_0" in attributes and "OPACITY" not in attributes:
        raise WorkshopError(f"it follows a draft of {EXTENSION}: {WAY_OUT}")
    bands = [n for n in (1, 2, 3) if f"SH_DEGREE_{n}_COEF_0" in attributes]
    widths = {"POSITION": 3, "SCALE": 3, "ROTATION": 4, "OPACITY": 1} | {
        f"SH_DEGREE_{band}_COEF_{n}": 3
        for band in range(1 + max(bands, default=0))
        for n in range(2 * band + 1)
    }
    accessors = [gltf.accessor(attributes[n], w) for n, w in widths.items()]
    if len({len(accessor.stored) for accessor in accessors}) > 1:
        raise ValueError("its attributes differ in length")
    indices = None
    if "indices" in entry:
        indices = gltf.accessor(entry["indices"], 1).stored[:, 0]

    def decode(which: slice) -> Splats:
        rows = which if indices is None else indices[which]
        center, scale, rotation, opacity, f_dc, *sh = (
            accessor.read(rows) for accessor in accessors
        )
        if (scale < 0).any():
            raise WorkshopError(
                f"it has negative scales, as drafts of {EXTENSION} did: "
                f"{WAY_OUT}"
            )
        return Splats(
            centers=center,
            scales=scale,
            rotations=unit_rotations(rotation[:, XYZW]),
            opacities=opacity[:, 0],
            colors=activation.activate_color(f_dc),
            harmonics=np.stack(sh, 1) if sh else np.empty((len(f_dc), 0, 3)),
        )

    return decode


def _origin(some: Splats, matrix: Floats) -> Floats:
    """A node's shift is in doubles, and may put the scene on the globe."""
    linear, shift = matrix[:3, :3], matrix[:3, 3]
    if not shift.any():
        return np.zeros(3)
    scales = some.scales * np.abs(linear).max()
    return choose_origin(some.centers @ linear.T + shift, scales)


def _as_srgb(splats: Splats) -> Splats:
    """Encode linear colours for the screen. SH follow the curve's slope."""
    light, knee = splats.colors, 0.0031308  # where sRGB starts to curve
    power = np.maximum(light, knee) ** (1 / 2.4)
    colors = np.where(light < knee, 12.92 * light, 1.055 * power - 0.055)
    slope = 1.055 / 2.4 * power / np.maximum(light, knee)
    harmonics = splats.harmonics * slope[:, None]
    return replace(splats, colors=colors, harmonics=harmonics)


def _notes(primitives: list[Primitive]) -> Iterator[str]:
    if any(primitive.linear_color for primitive in primitives):
        yield "its colours were blended as linear light, so it is approximate"
    degree_4 = f"{EXTENSION}:SH_DEGREE_4_COEF_0"
    if any(degree_4 in p.entry["attributes"] for p in primitives):
        yield DEGREE_4_NOTE
