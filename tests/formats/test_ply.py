"""PLY files as trainers save them, and as accidents leave them."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared.formats import read_capture
from shared.formats.ply import write_ply
from shared.splats import ARRAYS
from shared.system.errors import WorkshopError
from tests.support import random_splats

ROW = {
    "x": 1, "y": 2, "z": 3,
    "f_dc_0": 0, "f_dc_1": 1.7724539, "f_dc_2": -1.7724539,
    "opacity": 1.0986123,
    "scale_0": 0, "scale_1": -0.6931472, "scale_2": 0.6931472,
    "rot_0": 1, "rot_1": -2, "rot_2": 2, "rot_3": 4,
}  # fmt: skip


def text_ply(*rows, comment="none"):
    lines = ["ply", "format ascii 1.0", f"comment {comment}"]
    lines += [f"element vertex {len(rows)}"]
    lines += [f"property float {name}" for name in rows[0]]
    lines += ["end_header"]
    lines += [" ".join(map(str, row.values())) for row in rows]
    return "".join(f"{line}\n" for line in lines).encode()


@pytest.mark.parametrize(
    "content",
    [
        text_ply(ROW),
        text_ply(dict(sorted(ROW.items())) | {"置信度": 5}),
        text_ply(ROW, comment="由扫描生成"),
        text_ply(ROW).replace(b"\n", b"\r\n"),
        text_ply(ROW).replace(b"float", b"double").rstrip(),
        b"\xef\xbb\xbf" + text_ply(ROW).replace(b"\n", b" \n\n"),
    ],
)
def test_values_are_activated(read, content):
    splats = read(content).splats
    assert_allclose(splats.centers, [(1, 2, 3)])
    assert_allclose(splats.colors, [(0.5, 1, 0)], atol=1e-6)
    assert_allclose(splats.opacities, [0.75], rtol=1e-6)
    assert_allclose(splats.scales, [(1, 0.5, 2)], rtol=1e-6)
    assert_allclose(splats.rotations, [(0.2, -0.4, 0.4, 0.8)], rtol=1e-6)


@pytest.mark.parametrize("count", [3, 8, 15, 24])
def test_harmonics_are_stored_channel_by_channel(read, count):
    capture = read(
        text_ply(ROW | {f"f_rest_{i}": i for i in range(3 * count)})
    )
    assert list(capture.splats.harmonics[0, 2]) == [
        2,
        count + 2,
        2 * count + 2,
    ]
    assert bool(capture.notes) == (count == 24)


@pytest.mark.parametrize("harmonics", [0, 3, 15])
def test_what_is_written_reads_back(tmp_path, harmonics):
    splats = random_splats(harmonics, harmonics=harmonics)
    write_ply(splats, tmp_path / "a.ply")
    again = read_capture(tmp_path / "a.ply").splats
    for name in ARRAYS:
        assert_allclose(getattr(again, name), getattr(splats, name), atol=1e-6)


def test_bad_rows_are_dropped_and_counted(read):
    valid = ROW | {"opacity": "inf", "scale_0": "-inf"}
    bad = (ROW | {"x": "nan"}, ROW | {"rot_0": 1e30}, dict.fromkeys(ROW, 0))
    capture = read(text_ply(*bad, valid))
    assert list(capture.splats.opacities) == [1]
    assert capture.dropped == 3


@pytest.mark.parametrize(
    ("comment", "up", "antialiased"),
    [
        ("Vertical Axis: z", [0, 0, 1], False),
        ("Vertical axis: y", [0, -1, 0], False),
        ("SplatRenderMode: mip", [0, -1, 0], True),
        ("postshot.anti_aliasing=1", [0, -1, 0], True),
        ("postshot.anti_aliasing=0", [0, -1, 0], False),
        ("Vertical axis: 3 -4 0", [0.6, -0.8, 0], False),
        ("Vertical axis: 0 0 -1", [0, 0, 1], False),  # Brush's form of `z`
        ("up_vector: 0 3 -4", [0, 0.6, -0.8], False),
        ("Vertical axis: 0 0 0", [0, -1, 0], False),
        ("Vertical axis: - e .", [0, -1, 0], False),
        ("antialiased 0", [0, -1, 0], False),
    ],
)
def test_header_hints(read, comment, up, antialiased):
    capture = read(text_ply(ROW, comment=comment))
    assert (list(capture.up), capture.splats.antialiased) == (up, antialiased)


@pytest.mark.parametrize(
    ("comments", "variance"),
    [
        (["Exported from Brush", "SplatRenderMode: mip"], 0.1),
        (["Exported from Brush", "SplatRenderMode: default"], 0.3),
        (["SplatRenderMode: mip", "up: +z"], 0.3),  # as we write it
        (["SplatRenderMode: mip", "blur_variance=0.25"], 0.25),
        (["blur_variance=0"], 0.3),
    ],
)
def test_the_blur_comes_with_the_file(read, comments, variance):
    capture = read(text_ply(ROW, comment="\ncomment ".join(comments)))
    assert capture.splats.blur_variance == variance


def test_linear_opacity_wins_and_is_capped(read):
    capture = read(
        text_ply(*(ROW | {"opacity_linear": a} for a in (0.25, 1.5)))
    )
    assert list(capture.splats.opacities) == [0.25, 1]
    assert capture.notes == ("1 opacities above 1 were capped",)


@pytest.mark.parametrize(
    ("shift", "far"), [(0, False), (100, False), (4e6, True)]
)
def test_doubles_keep_their_digits(read, tmp_path, shift, far):
    positions = shift + np.arange(12).reshape(4, 3) / 997
    rows = [ROW | dict(zip("xyz", p, strict=True)) for p in positions]
    rows += 5 * [dict.fromkeys(ROW, 0)]  # padding must not move the origin
    capture = read(text_ply(*rows).replace(b"float", b"double"))
    write_ply(capture.splats, tmp_path / "b.ply")
    assert (b"double x" in (tmp_path / "b.ply").read_bytes()) == far
    for splats in (capture.splats, read_capture(tmp_path / "b.ply").splats):
        assert splats.origin.any() == far
        assert_allclose(splats.origin + splats.centers, positions, 0, 1e-5)


def test_an_origin_that_floats_can_hold_is_written_as_floats(tmp_path):
    splats = replace(random_splats(0), origin=(300, 0, 0))
    write_ply(splats, tmp_path / "a.ply")
    assert b"float x" in (tmp_path / "a.ply").read_bytes()
    centers = read_capture(tmp_path / "a.ply").splats.centers
    assert_allclose(centers, splats.origin + splats.centers, rtol=1e-6)


def test_what_follows_the_rows_shows_damage(read, tmp_path):
    write_ply(random_splats(0, 200), tmp_path / "whole.ply")
    whole = (tmp_path / "whole.ply").read_bytes()
    for harmless in (b"\n", bytes(999), b'{"app": "scanner"}'):
        assert len(read(whole + harmless).splats) == 200
    with pytest.raises(WorkshopError, match="too small"):
        read(whole.replace(b"vertex 200", b"vertex 199"))
    with pytest.raises(WorkshopError, match="copied as text"):
        read(whole.replace(b"\n", b"\r\n"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (b"\x89PNG....", "not a splat file"),
        (text_ply(ROW)[:90], "cut off"),
        (text_ply(ROW)[:-6], "cut off"),
        (text_ply(ROW).replace(b"vertex 1", b"vertex 99999999999"), "cut off"),
        (text_ply(ROW, ROW).replace(b"vertex 2", b"vertex 1"), "too small"),
        (text_ply(ROW | {"f_anchor_feat_0": 0}), "Scaffold-GS"),
        (text_ply({"x": 0, "y": 0, "z": 0}), "point cloud"),
        (text_ply(ROW).replace(b"rot_3", b"other"), "rot_3"),
        (text_ply(ROW | {"f_rest_0": 0}), "f_rest"),
        (text_ply(dict.fromkeys(ROW, 0)), "no splat is usable"),
    ],
)
def test_refusals_name_the_file_and_the_cause(read, content, cause):
    with pytest.raises(WorkshopError, match=rf"a\.ply: .*{cause}"):
        read(content, "a.ply")


def test_every_cut_of_a_binary_file_is_refused(read, tmp_path):
    write_ply(random_splats(0, 3), tmp_path / "whole.ply")
    whole = (tmp_path / "whole.ply").read_bytes()
    for length in np.random.default_rng(0).integers(4, len(whole), 60):
        with pytest.raises(WorkshopError, match="cut off"):
            read(whole[:length])
