"""Large files of random splats: the worst case for every compressor."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from shared.arrays import unit
from shared.formats import compressed_ply, sog
from shared.formats.capture import Capture
from shared.formats.ply import write_ply
from shared.formats.splat import write_splat
from shared.formats.spz import write_spz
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
    capture = Capture(noise(count), "")
    write_ply(capture.splats, folder / "noise.ply")
    write_splat(capture, folder / "noise.splat")
    write_spz(capture, folder / "noise.spz")
    _write_compressed_ply(count, folder / "noise.compressed.ply")
    _write_sog(count, folder / "noise.sog")
    return iter(sorted(folder.glob("noise.*")))


def _write_compressed_ply(count: int, path: Path) -> None:
    chunks = -(-count // compressed_ply.CHUNK)
    ranged = (*compressed_ply.CENTER, *compressed_ply.SCALE)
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


def _write_sog(count: int, folder: Path) -> None:
    folder.mkdir()
    rng, side = np.random.default_rng(0), math.isqrt(count - 1) + 1

    def image(name: str, shape: tuple[int, int] = (side, side)) -> str:
        pixels = rng.integers(0, 256, (*shape, 4), np.uint8)
        pixels[..., 3] |= sog.FIRST_OMITTED
        picture = Image.fromarray(pixels)
        picture.save(folder / name, "WEBP", lossless=True, method=0, quality=0)
        return name

    codebook = np.linspace(-6, 1, 256).tolist()
    means = [image("low"), image("high")]
    palette = image("palette", (1024, 15 * sog.PALETTE_ROW))
    meta = {
        "version": 2,
        "count": count,
        "means": {"mins": [-1] * 3, "maxs": [1] * 3, "files": means},
        "quats": {"files": [image("quats")]},
        "scales": {"codebook": codebook, "files": [image("scales")]},
        "sh0": {"codebook": codebook, "files": [image("sh0")]},
        "shN": {"codebook": codebook, "files": [palette, image("labels")]},
    }
    (folder / "meta.json").write_text(json.dumps(meta), encoding="utf-8")
