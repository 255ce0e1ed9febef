"""PlayCanvas's .sog, versions 1 to 3: each property is a lossless image."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from shared import activation
from shared.arrays import Bytes, Floats
from shared.formats.blocks import block_slices, gather
from shared.formats.capture import Capture
from shared.formats.checks import described_by, require_count, whole
from shared.formats.packing import DISCS_NOTE, lerp, with_largest
from shared.formats.sog_container import META, Members, members_of
from shared.splats import HARMONIC_COUNTS, Splats
from shared.system.errors import WorkshopError

PALETTE_ROW = 64  # SH entries in a row of the palette image
PALETTE_ENTRIES = 1 << 16  # or one for each splat, if that is more
FIRST_OMITTED = 252  # a rotation's alpha is this plus the omitted index
OPAQUE = 204  # the byte that means an opacity of 1 in version 3


def read_sog(path: Path) -> Capture:
    """Read a zipped .sog, or the meta.json of one that is a folder."""
    with members_of(path) as members:
        meta = read_meta(members)
        name = f".sog version {meta['version']}"
        blocks, mode = decode_sog(meta, members), is_antialiased(meta)
        capture = gather(name, meta["count"], blocks, antialiased=mode)
    discs = meta.get("model") == "2dgs"
    return capture.with_notes(DISCS_NOTE) if discs else capture


def read_meta(members: Members) -> dict[str, Any]:
    """meta.json, with a `version` and a `count` that can be relied on."""
    with described_by(META):
        meta = json.loads(members.read(META))
        version = meta.get("version", 1)
        if version not in (1, 2, 3):
            raise WorkshopError(f".sog version {version!r:.20} is not 1 to 3")
        count = meta["means"]["shape"][0] if version == 1 else meta["count"]
        require_count(whole(count))
        return meta | {"version": version, "count": whole(count)}


def is_antialiased(meta: dict[str, Any]) -> bool:
    return meta.get("antialias") is True or meta.get("model") == "antialiased"


def decode_sog(meta: dict[str, Any], members: Members) -> Iterator[Splats]:
    """The file's splats, a block at a time."""
    with described_by(META):
        yield from map(_decoder(meta, members), block_slices(meta["count"]))


def _decoder(
    meta: dict[str, Any], members: Members
) -> Callable[[slice], Splats]:
    version, count = meta["version"], meta["count"]

    def pixels(key: str) -> list[Bytes]:
        return [members.pixels(name, count) for name in meta[key]["files"][:2]]

    low, high = pixels("means")
    (quats,), (scales,), (sh0,) = map(pixels, ("quats", "scales", "sh0"))
    mins, maxs = (np.array(meta["means"][k], float) for k in ("mins", "maxs"))
    scale_of, sh0_of = _values(meta["scales"]), _values(meta["sh0"])
    harmonics_of = _harmonics(meta, members)
    rotations_of = _exponential_map if version == 3 else _smallest_three

    def decode(which: slice) -> Splats:
        shares = (low[which, :3] + 256.0 * high[which, :3]) / 65535
        logs = lerp(mins, maxs, shares)
        base = sh0_of(sh0[which])
        opacities: Floats = sh0[which, 3] / 255
        if version == 1:
            opacities = activation.activate_opacity(base[:, 3])
        elif version == 3:  # finer steps for faint splats
            opacities = (sh0[which, 3] / OPAQUE) ** 2
        return Splats(
            centers=np.sign(logs) * np.expm1(np.abs(logs)),
            scales=activation.activate_scale(scale_of(scales[which, :3])),
            rotations=rotations_of(quats[which]),
            opacities=opacities,
            colors=activation.activate_color(base[:, :3]),
            harmonics=harmonics_of(which),
        )

    return decode


def _smallest_three(pixels: Bytes) -> Floats:
    if pixels[:, 3].min() < FIRST_OMITTED:
        raise WorkshopError("its rotations' image is damaged")
    others = (pixels[:, :3] / 127.5 - 1) / np.sqrt(2)
    return with_largest(others, pixels[:, 3] - FIRST_OMITTED)


def _exponential_map(pixels: Bytes) -> Floats:
    """A vector along the axis, whose length is the angle in half turns."""
    vector = (pixels[:, :3] - np.float32(128)) / 127
    length = np.sqrt(np.einsum("ni,ni->n", vector, vector))[:, None]
    half = np.pi / 2 * length
    axis = vector / np.maximum(length, 1e-9)
    return np.hstack([np.cos(half), np.sin(half) * axis])


def _values(entry: dict[str, Any]) -> Callable[[Bytes], Floats]:
    """Bytes to values: by a codebook, or in version 1 by a range."""
    if "codebook" in entry:
        # Writers leave null, which reads as NaN, in entries they do not use.
        return np.array(entry["codebook"], np.float32).reshape(256).take
    low, high = (np.array(entry[key], np.float32) for key in ("mins", "maxs"))
    return lambda data: lerp(low, high, data / np.float32(255))


def _harmonics(
    meta: dict[str, Any], members: Members
) -> Callable[[slice], Floats]:
    if (entry := meta.get("shN")) is None:
        return lambda which: np.empty((which.stop - which.start, 0, 3))
    palette_name, labels_name = entry["files"]
    entries = max(PALETTE_ENTRIES, meta["count"])
    image = members.image(palette_name, 1, entries * HARMONIC_COUNTS[-1])
    per_entry = image.shape[1] / PALETTE_ROW
    if per_entry not in HARMONIC_COUNTS:
        raise WorkshopError("its SH palette has the width of no SH degree")
    palette = _values(entry)(image[..., :3]).reshape(-1, int(per_entry), 3)
    words = members.pixels(labels_name, meta["count"]).view("<u4")[:, 0]
    labels = words & (0xFFFFFF if meta["version"] == 3 else 0xFFFF)
    if labels.max() >= len(palette):
        raise WorkshopError("its SH labels point outside its palette")
    return lambda which: palette.take(labels[which], axis=0)
