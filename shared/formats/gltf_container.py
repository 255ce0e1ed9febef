"""glTF as a container: JSON that says how to find arrays in some buffers."""

import base64
import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from shared.arrays import Bytes, Floats, unit
from shared.formats.checks import (
    MAX_JSON_BYTES,
    cut_off,
    file_within,
    read_json,
    require_at_most,
    whole,
)
from shared.formats.packing import XYZW
from shared.quaternion import rotation_matrix
from shared.system.errors import WorkshopError

MAGIC = b"glTF"
# The magic, the version and the length; then the JSON's length and its tag.
HEADER = struct.Struct("<4sIII4s")
CHUNK = struct.Struct("<I4s")
MAX_TEXT_BYTES = 1 << 29  # a .gltf may hold its buffers too, as base64
MAX_NODES = 100_000
COMPONENTS = {
    5120: "i1",
    5121: "u1",
    5122: "<i2",
    5123: "<u2",
    5125: "<u4",
    5126: "<f4",
}
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}


@dataclass(frozen=True)
class Accessor:
    """An array (count, width) that is still in its file."""

    stored: NDArray[Any]
    normalized: bool  # whether its largest integer stands for 1

    def read(self, rows: Any) -> Floats:
        values = self.stored[rows].astype(np.float32, copy=False)
        if self.normalized:
            return np.maximum(values / np.iinfo(self.stored.dtype).max, -1)
        return values


@dataclass(frozen=True)
class Gltf:
    tree: dict[str, Any]
    folder: Path
    buffers: dict[int, Bytes] = field(default_factory=dict)  # opened so far

    def item(self, kind: str, index: Any) -> dict[str, Any]:
        return self.tree[kind][whole(index)]

    def buffer(self, index: int) -> Bytes:
        if index not in self.buffers:
            uri = self.item("buffers", index)["uri"]
            if uri.startswith("data:"):
                data = base64.b64decode(uri.partition(",")[2], validate=True)
                self.buffers[index] = np.frombuffer(data, np.uint8)
            else:
                path = file_within(self.folder, unquote(uri))
                self.buffers[index] = _mapped(path)
        return self.buffers[index]

    def view(self, index: Any) -> Bytes:
        view = self.item("bufferViews", index)
        start, size = whole(view.get("byteOffset", 0)), view["byteLength"]
        data = self.buffer(view["buffer"])[start : start + whole(size)]
        if len(data) < size:
            raise WorkshopError("a buffer is cut off")
        return data

    def accessor(self, index: Any, width: int) -> Accessor:
        entry = self.item("accessors", index)
        if "sparse" in entry:
            raise WorkshopError("we read no sparse accessors: export it dense")
        dtype = COMPONENTS.get(entry["componentType"])
        if dtype is None or WIDTHS.get(entry["type"]) != width:
            raise ValueError(f"accessor {index} has the wrong type")
        size, count = np.dtype(dtype).itemsize, whole(entry["count"])
        view = self.item("bufferViews", entry["bufferView"])
        stride = whole(view.get("byteStride", width * size))
        data = self.view(entry["bufferView"])
        data = data[whole(entry.get("byteOffset", 0)) :]
        if stride < width * size:
            raise ValueError(f"the rows of accessor {index} overlap")
        if len(data) < (count - 1) * stride + width * size:
            raise WorkshopError(
                f"accessor {index} promises {count:,} rows, "
                "but its buffer holds fewer"
            )
        stored = np.ndarray((count, width), dtype, data, 0, (stride, size))
        return Accessor(stored, bool(entry.get("normalized")))

    def meshes(self) -> Iterator[tuple[dict[str, Any], Floats]]:
        """The scene's meshes, each with its matrix (4, 4) to the world."""
        if not self.tree.get("scenes"):  # a library of meshes, with no places
            for mesh in self.tree.get("meshes", []):
                yield mesh, np.eye(4)
            return
        require_at_most(MAX_NODES, len(self.tree.get("nodes", [])), "nodes")
        scene = self.item("scenes", self.tree.get("scene", 0))
        waiting = [(i, np.eye(4)) for i in reversed(scene.get("nodes", []))]
        seen = set()
        while waiting:
            index, above = waiting.pop()
            if index in seen:
                raise ValueError("its nodes are not a tree")
            seen.add(index)
            node = self.item("nodes", index)
            matrix = above @ _node_matrix(node)
            if "mesh" in node:
                yield self.item("meshes", node["mesh"]), matrix
            children = reversed(node.get("children", []))
            waiting += [(child, matrix) for child in children]


def open_gltf(path: Path) -> Gltf:
    data = _mapped(path)
    if data[: len(MAGIC)].tobytes() != MAGIC:
        return Gltf(read_json(path, MAX_TEXT_BYTES), path.parent)
    if len(data) < HEADER.size:
        raise WorkshopError("the file is cut off")
    _, version, length, size, _ = HEADER.unpack_from(data.data)
    if version != 2:
        raise WorkshopError(f"glTF version {version} is not 2")
    if len(data) < length:
        raise cut_off(length, "bytes", len(data))
    require_at_most(MAX_JSON_BYTES, size, "bytes of JSON")
    text, rest = np.split(data[HEADER.size : length], [size])
    gltf = Gltf(json.loads(text.tobytes()), path.parent)
    if len(rest):
        size, tag = CHUNK.unpack_from(rest.data)
        if tag == b"BIN\0" and "uri" not in gltf.item("buffers", 0):
            gltf.buffers[0] = rest[CHUNK.size :][:size]
    return gltf


def _mapped(path: Path) -> Bytes:
    return np.asarray(np.memmap(path, np.uint8, "r"))


def _node_matrix(node: dict[str, Any]) -> Floats:
    def numbers(key: str, default: Any) -> Floats:
        return np.array(node.get(key, default), float).reshape(len(default))

    if "matrix" in node:
        matrix = numbers("matrix", [0] * 16).reshape(4, 4).T  # by columns
    else:
        turn = rotation_matrix(unit(numbers("rotation", (0, 0, 0, 1))[XYZW]))
        matrix = np.eye(4)
        matrix[:3, :3] = turn * numbers("scale", (1, 1, 1))
        matrix[:3, 3] = numbers("translation", (0, 0, 0))
    if not np.isfinite(matrix).all():
        raise ValueError("a node's transform is not finite")
    return matrix
