"""glTF's nodes, buffers and options."""

import struct

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared.arrays import unit
from shared.formats.placing import placed
from shared.harmonics import view_color
from shared.quaternion import splat_axes
from shared.system.errors import WorkshopError
from tests.formats import files
from tests.support import random_splats

QUARTER = [0, 0, 0.5**0.5, 0.5**0.5]  # about z, as xyzw
TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])


def glb(**changes):
    return files.glb(*files.gltf_parts(**changes))


def covariance(splats):
    axes = splat_axes(splats.rotations[0], splats.scales[0])
    return axes.T @ axes


@pytest.mark.parametrize(
    "scale", [(2, 2, 2), (1, 2, 3), (-1, 1, 1), (1, -2, 3)]
)
def test_nested_nodes_place_the_splats(read, scale):
    by_columns = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1]
    child = {"rotation": QUARTER, "scale": scale, "translation": [1, 0, 0]}
    nodes = [{"matrix": by_columns, "children": [1]}, child | {"mesh": 0}]
    before, after = read(glb()).splats, read(glb(nodes=nodes)).splats
    linear = TURN @ TURN * scale
    assert_allclose(after.centers[0], linear @ (1, -2, 0.5) + (10, 21, 30))
    expected = linear @ covariance(before) @ linear.T
    assert_allclose(covariance(after), expected, atol=1e-4)
    look = unit(np.array([1.0, 2, 3]))
    assert_allclose(
        view_color(1, after.harmonics[0], TURN @ TURN * np.sign(scale) @ look),
        view_color(1, before.harmonics[0], look),
        atol=1e-6,
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_stretch_maps_each_covariance(seed):
    splats = random_splats(seed, 500)
    splats.scales[::3, 0] = splats.scales[::5, 1] = 0  # discs and needles
    linear = np.random.default_rng(seed).normal(size=(3, 3))
    after = placed(splats, linear, np.zeros(3))
    axes = splat_axes(after.rotations, after.scales)
    expected = splat_axes(splats.rotations, splats.scales) @ linear.T
    assert_allclose(axes.mT @ axes, expected.mT @ expected, atol=1e-6)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_stretching_node_drops_only_the_unusable_splats(read, bad):
    tree, data = files.gltf_parts()
    attributes = tree["meshes"][0]["primitives"][0]["attributes"]
    scales = tree["accessors"][attributes["KHR_gaussian_splatting:SCALE"]]
    view = tree["bufferViews"][scales["bufferView"]]
    data = bytearray(data)
    start = view.get("byteOffset", 0) + scales.get("byteOffset", 0)
    struct.pack_into("<f", data, start, bad)
    tree["nodes"] = [{"mesh": 0, "scale": [1, 2, 3]}]
    capture = read(files.glb(tree, bytes(data)))
    assert (len(capture.splats), capture.dropped) == (2, 1)


def test_a_mesh_is_drawn_by_each_node_of_the_scene(read):
    nodes = [{"mesh": 0, "translation": [x, 0, 0]} for x in (10, 20, 30)]
    scenes = [{"nodes": [0]}, {"nodes": [1, 2]}]
    capture = read(glb(nodes=nodes, scenes=scenes, scene=1))
    assert list(capture.splats.centers[:, 0]) == [21] * 3 + [31] * 3
    assert list(capture.up) == [0, 1, 0]


def test_a_node_on_the_globe_keeps_its_digits(read):
    nodes = [{"mesh": 0, "translation": [6e6 + 0.123, 0, 0]}]
    splats = read(glb(nodes=nodes)).splats
    assert_allclose(
        splats.origin[0] + splats.centers[:, 0], 6e6 + 1.123, 0, 1e-6
    )


def test_indices_pick_the_rows(read):
    tree, data = files.gltf_parts()
    data = struct.pack("<f", 9) + data[4:]  # the first row's x
    view = {"buffer": 0, "byteOffset": len(data), "byteLength": 2}
    tree["bufferViews"].append(view)
    tree["meshes"][0]["primitives"][0]["indices"] = len(tree["accessors"])
    kind = {"type": "SCALAR", "componentType": 5121}
    tree["accessors"].append(kind | {"bufferView": 1, "count": 2})
    splats = read(files.glb(tree, data + bytes([2, 0]))).splats
    assert list(splats.centers[:, 0]) == [1, 9]


def test_linear_colours_are_encoded(read):
    content = glb().replace(b'"srgb_rec709_display"', b' "lin_rec709_display"')
    capture = read(content)
    assert_allclose(capture.splats.colors[0], (0.7354, 1, 0), atol=1e-4)
    assert "approximate" in capture.notes[0]


def test_a_buffer_comes_only_from_the_files_own_folder(read, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("outer.bin", "in/a b.bin"):
        (tmp_path / name).write_bytes(files.gltf_parts()[1])
    files.assert_is_the_splat(
        read(files.gltf("a%20b.bin"), "in/a.gltf").splats
    )
    outer = tmp_path / "outer.bin"
    for uri in (
        "../outer.bin",
        "%2e%2e\\outer.bin",
        str(outer),
        outer.as_uri(),
    ):
        with pytest.raises(WorkshopError, match="outside its folder"):
            read(files.gltf(uri), "in/a.gltf")


def with_accessors(**changes):
    return glb(
        accessors=[a | changes for a in files.gltf_parts()[0]["accessors"]]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (glb(meshes=[{"primitives": [{"attributes": {}}]}]), "a mesh, not"),
        (glb(nodes=[{"mesh": 0, "children": [0]}]), "not a tree"),
        (
            glb(
                nodes=[{"mesh": 0}] * 10_001,
                scenes=[{"nodes": [*range(10_001)]}],
            ),
            "limit",
        ),
        (glb(extensionsRequired=["EXT_meshopt_compression"]), "meshopt"),
        (with_accessors(count=40_000_000), "promises"),
        (with_accessors(count=4_000_000_000), "limit"),
        (with_accessors(sparse={}), "sparse"),
        (glb().replace(b"ellipse", b"surfels"), "kernel"),
        (
            glb().replace(struct.pack("<f", np.e), struct.pack("<f", -3)),
            "draft",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(read, content, cause):
    with pytest.raises(WorkshopError, match=cause):
        read(content)


def test_no_damaged_description_escapes_as_a_traceback(read):
    nodes = [
        {"children": [1], "rotation": QUARTER},
        {"mesh": 0, "scale": [1, 2, 3]},
    ]
    tree, data = files.gltf_parts(nodes=nodes)
    refused = 0
    for damaged in files.damaged_trees(tree):
        try:
            assert np.isfinite(
                read(files.glb(damaged, data)).splats.centers
            ).all()
        except WorkshopError:
            refused += 1
    assert refused > 200
