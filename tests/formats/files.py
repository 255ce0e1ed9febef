"""Small files of each format, packed by hand from the formats' descriptions.

All hold the same splat, as nearly as each can: centre (1, -2, 0.5), scales
(1, 1/e, e), base colour (0.5, 1, 0), opacity 0.2, and a turn
of (0.8, 0.6, 0, 0).
"""

import gzip
import io
import json
import math
import struct
import zipfile

import numpy as np
from PIL import Image

from shared.formats.spz_container import zstd

COUNT = 3
F_DC = (0, math.sqrt(math.pi), -math.sqrt(math.pi))
# Nine SH values: for coefficient k and channel c, (3k + c) / 16.
HARMONICS = np.arange(9).reshape(3, 3) / 16


def ply(elements, encoding="binary_little_endian"):
    """Each element is (PLY type, struct code, {column: value}, rows)."""
    header, body = f"ply\nformat {encoding} 1.0\n", b""
    for name, (kind, code, row, count) in elements.items():
        header += f"element {name} {count}\n"
        header += "".join(f"property {kind} {column}\n" for column in row)
        if encoding == "ascii":
            body += count * f"{' '.join(map(str, row.values()))}\n".encode()
        else:
            body += count * struct.pack(f"<{len(row)}{code}", *row.values())
    return f"{header}end_header\n".encode() + body


def numbered(prefix, values):
    return {f"{prefix}_{i}": value for i, value in enumerate(values)}


def standard_ply(encoding="binary_little_endian", **more):
    row = {"x": 1, "y": -2, "z": 0.5, "opacity": math.log(0.25)}
    row |= numbered("f_dc", F_DC) | numbered("f_rest", HARMONICS.T.ravel())
    row |= numbered("scale", (0, -1, 1)) | numbered("rot", (4, 3, 0, 0))
    return ply({"vertex": ("float", "f", row, COUNT)} | more, encoding)


def compressed_ply(new):
    limits = {"x": (1, 9), "y": (-7, -2), "z": (0.5, 3)}
    limits |= {"scale_x": (0, 5), "scale_y": (-4, -1), "scale_z": (1, 2)}
    limits |= {"r": (0, 1), "g": (0.5, 1), "b": (-1, 0)} if new else {}
    chunk = {f"min_{n}": low for n, (low, _) in limits.items()}
    chunk |= {f"max_{n}": high for n, (_, high) in limits.items()}
    x = round((0.6 / math.sqrt(2) + 0.5) * 1023)
    vertex = {
        "packed_position": 1023 << 11,
        "packed_rotation": x << 20 | 512 << 10 | 512,
        "packed_scale": 1023 << 11,
        "packed_color": 128 << 24 | 255 << 16 | (255 * new) << 8 | 51,
    }
    sh = numbered("f_rest", (128 + 32 * HARMONICS.T.ravel()).astype(int))
    elements = {
        "chunk": ("float", "f", chunk, 1),
        "vertex": ("uint", "I", vertex, COUNT),
        "sh": ("uchar", "B", sh, COUNT),
    }
    return ply(elements)


def splat():
    floats = (1, -2, 0.5, 1, 1 / math.e, math.e)
    return COUNT * struct.pack(
        "<6f8B", *floats, 128, 255, 0, 51, 230, 205, 128, 128
    )


def spz(version, count=COUNT):
    center = b"".join(
        n.to_bytes(3, "little", signed=True) for n in (4096, -8192, 2048)
    )
    x = round(0.6 * math.sqrt(2) * 511)
    arrays = [
        struct.pack("<3e", 1, -2, 0.5) if version == 1 else center,
        bytes([51]),
        bytes(round(255 * (0.15 * f + 0.5)) for f in F_DC),
        bytes([160, 144, 176]),
        bytes([204, 128, 128])
        if version < 3
        else struct.pack("<I", 3 << 30 | x << 20),
        bytes((128 + 128 * HARMONICS.ravel()).astype(int).tolist()),
    ]
    arrays = [COUNT * array for array in arrays]
    header = struct.pack("<4sIIBBB", b"NGSP", version, count, 1, 12, 0)
    if version < 4:
        return gzip.compress(header + b"\0" + b"".join(arrays))
    streams = [zstd.compress(array) for array in arrays]
    sizes = zip(map(len, streams), map(len, arrays), strict=True)
    table = b"".join(struct.pack("<QQ", *pair) for pair in sizes)
    return header + struct.pack("<BI12x", 6, 32) + table + b"".join(streams)


def webp(pixels, shape=(2, 2)):
    image = np.broadcast_to(np.array(pixels, np.uint8), (*shape, 4))
    stream = io.BytesIO()
    Image.fromarray(image.copy()).save(
        stream, "WEBP", lossless=True, exact=True
    )
    return stream.getvalue()


def sog_files(version, **changes):
    def values(*three):
        """An entry under which the bytes 0, 1 and 2 mean these values."""
        if version == 1:
            return {"mins": three, "maxs": three}
        return {"codebook": [*three[:3], *[None] * 253]}

    logs = [math.log(2), -math.log(3), math.log(1.5)]
    meta = {
        "means": {
            "mins": [logs[0], -9, logs[2] - 256],
            "maxs": [9, logs[1], logs[2] + 65535 - 256],
            "files": ["l.webp", "u.webp"],
            "shape": [COUNT, 3],
        },
        "quats": {"files": ["q.webp"]},
        "scales": values(0, -1, 1) | {"files": ["s.webp"]},
        "sh0": values(*F_DC, math.log(0.25)) | {"files": ["c.webp"]},
        "shN": {"files": ["p.webp", "n.webp"]},
    }
    if version == 2:
        meta |= {"version": 2, "count": COUNT}
        meta["shN"]["codebook"] = (np.arange(256) / 16).tolist()
    else:
        meta["shN"] |= {"mins": 0, "maxs": 255 / 16}
    palette = np.full((5, 192, 4), 255)
    palette[4, 6:9, :3] = 16 * HARMONICS  # entry 258: row 4, the third
    return {
        "meta.json": json.dumps(meta | changes).encode(),
        "l.webp": webp((0, 255, 0, 255)),
        "u.webp": webp((0, 255, 1, 255)),
        "q.webp": webp(
            (round(127.5 * (0.6 * math.sqrt(2) + 1)), 128, 128, 252)
        ),
        "s.webp": webp((0, 1, 2, 255)),
        "c.webp": webp((0, 1, 2, 51)),
        "p.webp": webp(palette, (5, 192)),
        "n.webp": webp((2, 1, 0, 255)),
    }


def zipped(files, folder=""):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(folder + name, content)
    return stream.getvalue()


FILES = {
    "binary.ply": standard_ply(),
    "text.ply": standard_ply("ascii"),
    "old.compressed.ply": compressed_ply(new=False),
    "new.compressed.ply": compressed_ply(new=True),
    "a.splat": splat(),
    **{f"v{version}.spz": spz(version) for version in (1, 2, 3, 4)},
    "v1.sog": zipped(sog_files(1)),
    "v2.sog": zipped(sog_files(2)),
    "zipped-folder.zip": zipped(sog_files(2), "scene/"),
}
