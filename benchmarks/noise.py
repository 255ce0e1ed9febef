"""Large files of random splats: the worst case for every compressor."""

import json
import math
import struct
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

import numpy as np
from PIL import Image

from shared.arrays import unit
from shared.formats import (
    compressed_ply,
    gltf,
    gltf_container,
    ksplat,
    ply,
    sog,
    streamed_sog,
    write_capture,
)
from shared.splats import Splats


def noise(count: int) -> Splats:
    """A ball of degree-3 splats, as dense a fog whatever their number."""
    rng = np.random.default_rng(count)

    def normal(*shape: int) -> np.ndarray:
        return rng.standard_normal((count, *shape), np.float32)

    return Splats(
        centers=normal(3),
        scales=np.exp(0.6 * normal(3)) * 3 / math.sqrt(count),
        rotations=unit(normal(4)),
        opacities=rng.random(count),
        colors=rng.random((count, 3)),
        harmonics=0.1 * normal(15, 3),
    )


def write_all(count: int, folder: Path) -> Iterator[Path]:
    """One file in each binary format."""
    splats = noise(count)
    for ending in ("ply", "splat", "spz"):
        write_capture(splats, folder / f"noise.{ending}")
    _write_compressed_ply(count, folder / "noise.compressed.ply")
    _write_sog(count, folder / "noise.sog", 2)
    _write_sog(count, folder / "noise.v3.sog", 3)
    _write_streamed_sog(count, folder / "noise.streamed")
    _write_glb(splats, folder / "noise.glb")
    for level in range(3):
        _write_ksplat(splats, folder / f"noise.{level}.ksplat", level)
    return iter(sorted(folder.glob("noise.*")))


def _write_compressed_ply(count: int, path: Path) -> None:
    chunks = -(-count // compressed_ply.CHUNK)
    ranged = (*ply.CENTER, *compressed_ply.SCALE)
    lines = [
        "ply\nformat binary_little_endian 1.0",
        f"element chunk {chunks}",
        *(f"property float {e}_{n}" for e in ("min", "max") for n in ranged),
        f"element vertex {count}",
        *(f"property uint {name}" for name in compressed_ply.PACKED),
        f"element sh {count}",
        *(f"property uchar f_rest_{i}" for i in range(45)),
        "end_header\n",
    ]
    ranges = np.repeat(np.array([-1, -6, 1, -4], "<f4"), 3).tobytes() * chunks
    rows = np.random.default_rng(0).bytes((16 + 45) * count)
    path.write_bytes("\n".join(lines).encode() + ranges + rows)


def _write_sog(count: int, folder: Path, version: int) -> None:
    folder.mkdir(parents=True)
    rng, side = np.random.default_rng(0), math.isqrt(count - 1) + 1

    def image(name: str, shape: tuple[int, int] = (side, side)) -> str:
        pixels = rng.integers(0, 256, (*shape, 4), np.uint8)
        pixels[..., 3] |= sog.FIRST_OMITTED
        if name == "labels":  # the palette has 65,536 entries
            pixels[..., 2] = 0
        picture = Image.fromarray(pixels)
        picture.save(folder / name, "WEBP", lossless=True, method=0, quality=0)
        return name

    codebook = np.linspace(-6, 1, 256).tolist()
    means = [image("low"), image("high")]
    palette = image("palette", (1024, 15 * sog.PALETTE_ROW))
    meta = {
        "version": version,
        "count": count,
        "means": {"mins": [-1] * 3, "maxs": [1] * 3, "files": means},
        "quats": {"files": [image("quats")]},
        "scales": {"codebook": codebook, "files": [image("scales")]},
        "sh0": {"codebook": codebook, "files": [image("sh0")]},
        "shN": {"codebook": codebook, "files": [palette, image("labels")]},
    }
    (folder / "meta.json").write_text(json.dumps(meta), encoding="utf-8")


def _write_streamed_sog(count: int, folder: Path) -> None:
    halves = (count // 2, count - count // 2)
    for index, half in enumerate(halves):
        _write_sog(half, folder / f"0_{index}", 3)
    leaves = [
        {"lods": {"0": {"file": index, "offset": 0, "count": half}}}
        for index, half in enumerate(halves)
    ]
    files = ["0_0/meta.json", "0_1/meta.json"]
    text = json.dumps({"filenames": files, "tree": {"children": leaves}})
    (folder / streamed_sog.INDEX).write_text(text, encoding="utf-8")


def _write_glb(splats: Splats, path: Path) -> None:
    """Under a node that turns it, as most do."""
    names = [
        f"SH_DEGREE_{band}_COEF_{n}"
        for band in range(4)
        for n in range(2 * band + 1)
    ]
    sh = (splats.colors, *splats.harmonics.swapaxes(0, 1))
    own = dict(zip(names, sh, strict=True)) | {
        "SCALE": splats.scales,
        "ROTATION": splats.rotations,
        "OPACITY": splats.opacities[:, None],
    }
    arrays = {f"{gltf.EXTENSION}:{name}": a for name, a in own.items()}
    arrays["POSITION"] = splats.centers
    data = b"".join(array.tobytes() for array in arrays.values())
    types = {width: name for name, width in gltf_container.WIDTHS.items()}
    accessors, offset = [], 0
    for array in arrays.values():
        kind = {"componentType": 5126, "type": types[array.shape[1]]}
        place = {"bufferView": 0, "byteOffset": offset, "count": len(array)}
        accessors.append(kind | place)
        offset += array.nbytes
    primitive = {
        "attributes": {name: index for index, name in enumerate(arrays)},
        "extensions": {gltf.EXTENSION: {}},
    }
    tree = {
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "rotation": [0.6, 0, 0, 0.8]}],
        "meshes": [{"primitives": [primitive]}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(tree).encode()
    text += b" " * (-len(text) % 4)
    tail = struct.pack("<I4s", len(data), b"BIN\0") + data
    length = gltf_container.HEADER.size + len(text) + len(tail)
    head = gltf_container.HEADER.pack(b"glTF", 2, length, len(text), b"JSON")
    path.write_bytes(head + text + tail)


def _write_ksplat(splats: Splats, path: Path, level: int) -> None:
    count, buckets = len(splats), -(-len(splats) // 256)
    section = ksplat.Section(
        count, 256 * buckets, 256, buckets, 5, 12, 0, buckets, 0, 3
    )
    rows = np.zeros(section.capacity, section.row(level))
    rows["center"][:count] = 1000 * np.abs(splats.centers)
    rows["scale"][:count] = splats.scales
    rows["rotation"][:count] = splats.rotations
    rows["sh"][:count] = np.abs(splats.harmonics).reshape(count, -1)
    head = ksplat.HEADER.pack(0, 1, 1, count, level, 0, 0)
    head += ksplat.SECTION.pack(*astuple(section))
    path.write_bytes(head + bytes(section.rows_offset) + rows.tobytes())
