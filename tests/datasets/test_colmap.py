"""COLMAP's models, against pycolmap and written by hand."""

import json
import struct
from importlib.util import find_spec

import numpy as np
import pytest

from shared.fit.dataset import pixels_of
from shared.formats.datasets import colmap
from shared.formats.datasets.folder import read_dataset
from shared.formats.datasets.layouts import (
    cameras_at,
    read_layout,
    read_points,
)
from shared.system.errors import WorkshopError
from tests.datasets.writers import (
    assert_is_the_dataset,
    assert_refused,
    assert_same_views,
    write_binary_model,
    write_text_model,
)
from tests.fit.datasets import SCENE
from tests.support import command, require

WRITERS = [write_binary_model, write_text_model]


def test_every_lens_lands_points_where_pycolmap_does(tmp_path):
    require(find_spec("pycolmap"), "pycolmap")
    lenses = [name for name, terms in colmap.MODELS.items() if terms]
    result = command("tests.datasets.colmap_oracle", *lenses, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    points, landings, numbers = json.loads(result.stdout)
    assert [numbers[name] for name in colmap.MODELS] == list(range(18))
    for kind in ("bin", "txt"):
        layout = read_layout(tmp_path / kind)
        assert [view.name for view in layout.views] == sorted(landings)
        for view in layout.views:
            camera = view.camera
            x, y, z = ((points - camera.position) @ camera.rotation).T
            bent = np.transpose(view.lens.distort(x / -z, y / z))
            pixels = bent * camera.focal_px + camera.principal_px
            np.testing.assert_allclose(pixels, landings[view.name], atol=1e-8)
        places, colors = read_points(layout.points)
        order = colors[:, 0].argsort()
        np.testing.assert_allclose(places[order], points)
        assert colors[order[3]] == pytest.approx((3 / 255, 0.2, 1))


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "place", ["sparse/0", "sparse", "colmap/sparse/0", ""]
)
def test_a_model_is_found_and_sorted_by_name(folder, write, place):
    write(folder / place)
    dataset = read_dataset(folder)
    assert_is_the_dataset(dataset)
    assert [photo.name for photo in dataset.held_out] == ["0.png", "8.png"]
    assert dataset.points == pytest.approx(SCENE.centers)
    assert dataset.colors[0] == pytest.approx((1, 0, 0.2))
    assert dataset.background == (0, 0, 0)
    assert not dataset.notes


@pytest.mark.parametrize("path", ["", "sparse", "sparse/0/images.bin"])
def test_cameras_need_no_photographs(tmp_path, path):
    write_binary_model(tmp_path / "sparse/0")
    assert_same_views(cameras_at(tmp_path / path).values())


def test_of_several_models_the_largest_is_read(folder):
    write_text_model(folder / "sparse/0")
    write_text_model(folder / "sparse/1")
    path = folder / "sparse/0/images.txt"
    path.write_text(path.read_text().split("\n", 2)[2])
    dataset = read_dataset(folder)
    assert len(dataset.photos) == 9
    assert str(folder / "sparse/1") in dataset.notes[0]


@pytest.mark.parametrize(
    "between", ["\n", "\r\n\r\n", "\n1 2 -1\n\n", "\n" + "1.5 2 7 " * 4 + "\n"]
)
def test_a_pose_may_have_a_line_of_features_or_none(folder, between):
    write_text_model(folder)
    path = folder / "images.txt"
    text = path.read_text().replace(".png", "").replace("\n\n", between)
    path.write_bytes(text.encode("utf-8-sig"))
    assert_is_the_dataset(read_dataset(folder))


@pytest.mark.parametrize(
    ("lens", "words"),
    [
        ("FOV 40 30 9 9 20 15 1", ["'FOV'", "image_undistorter"]),
        ("PINHOLE 40 30 9 20 15", ["parameters must be 4 numbers"]),
        ("PINHOLE 40 30 9 nan 20 15", ["parameters must be"]),
        ("PINHOLE 40 30 9 9,5 20 15", ["cameras.txt", "line 2", "9,5"]),
        ("PINHOLE 40 0 9 9 20 15", ["width and height"]),
        ("PINHOLE 40", ["line 2", "WIDTH HEIGHT"]),
    ],
)
def test_a_bad_lens_is_named(folder, lens, words):
    write_text_model(folder, lens)
    assert_refused(folder, *words)


def test_what_is_wrong_with_a_model_is_named(folder):
    write_text_model(folder)
    path = folder / "images.txt"
    text = path.read_text()
    for changed, words in (
        (text.replace("5 3.png", "6 3.png"), "cameras.txt has no 6"),
        (text.replace("3.png", "4.png"), "'4.png' twice"),
        ("1 0 0 0 0 1 2 3 5 a.png", "quaternion is 0"),
        ("# nothing", "0 photographs"),
    ):
        path.write_text(changed)
        assert_refused(folder, words)
    path.unlink()
    assert_refused(folder, "both cameras and images")
    for model, name in ((17, "EQUIRECTANGULAR"), (-1, "number -1")):
        write_binary_model(folder, model)
        assert_refused(folder, "cameras.bin", name)


@pytest.mark.parametrize("name", ["cameras.bin", "images.bin", "points3D.bin"])
def test_a_damaged_file_is_read_or_refused_in_words(folder, name):
    write_binary_model(folder)
    whole, rng = (folder / name).read_bytes(), np.random.default_rng(0)
    for end in (0, 7, len(whole) // 2, len(whole) - 1):
        (folder / name).write_bytes(whole[:end])
        assert_refused(folder, name, "cut off")
    (folder / name).write_bytes(struct.pack("<Q", 2**63) + whole[8:])
    assert_refused(folder, name)
    for _ in range(30):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[rng.integers(len(whole), size=3)] = rng.integers(256, size=3)
        (folder / name).write_bytes(damaged)
        try:
            assert np.isfinite(read_dataset(folder).points).all()
        except WorkshopError as error:
            assert str(folder) in str(error)


def test_the_buildings_points_have_their_photographs_colours(data):
    dataset = read_dataset(data / "photos/south-building", longest_px=128)
    assert (len(dataset.training), len(dataset.held_out)) == (112, 16)
    photo = dataset.photos[0]
    inside, (column, row) = pixels_of(dataset.points, photo.camera)
    pair = photo.picture[row, column, 1], dataset.colors[inside, 1]
    assert np.corrcoef(pair)[0, 1] > 0.3  # hidden points are among them
