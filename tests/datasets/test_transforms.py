"""transforms.json, NeRF-synthetic, and datasets with no points."""

import math
import shutil
from dataclasses import replace

import numpy as np
import pytest

from shared.camera import look_at
from shared.fit.dataset import pixels_of
from shared.fit.random_points import subject_distance
from shared.formats.cameras import find_view
from shared.formats.datasets.folder import read_dataset
from shared.formats.datasets.layouts import cameras_at, read_layout
from shared.formats.datasets.lenses import Lens
from tests.datasets.writers import (
    FOCAL,
    assert_is_the_dataset,
    assert_refused,
    assert_same_views,
    frames,
    write_pictures,
    write_transforms,
)
from tests.fit.datasets import CAMERAS, PICTURES, SCENE, write_points

ANGLE = {"camera_angle_x": 2 * math.atan(20 / FOCAL)}
ANGLE_ONLY = ANGLE | dict.fromkeys(["fl_x", "w", "h"])


@pytest.mark.parametrize(
    "keys",
    [
        {
            "w": 40.0,
            "fl_y": FOCAL,
            "cx": 20,
            "k1": 0,
            "camera_model": "OPENCV",
        },
        ANGLE_ONLY | {"frames": frames("./images/{}")},
        {"frames": frames(".\\images\\{}.JPG")},
        {"frames": frames("C:\\somebody\\images\\{}.png")},
        {"fl_x": 1, "frames": [f | {"fl_x": FOCAL} for f in frames()]},
        {"w": 160, "h": 120, "fl_x": 4 * FOCAL, "cx": 80},
    ],
)
def test_the_ways_to_write_one(folder, keys):
    assert_is_the_dataset(read_dataset(write_transforms(folder, **keys)))


def test_only_the_shrunken_photographs_are_there(folder):
    (folder / "images").rename(folder / "images_4")
    write_pictures(folder / "images_16", [p[::4, ::4] for p in PICTURES])
    write_transforms(folder, w=160, h=120, fl_x=4 * FOCAL)
    assert_is_the_dataset(read_dataset(folder))


def test_a_rigs_namesakes_stay_apart(folder):
    write_pictures(folder / "left/images", PICTURES[::-1])
    write_transforms(folder, frames=frames("left/images/{}.png"))
    assert (read_dataset(folder).photos[0].picture == PICTURES[-1]).all()


def test_cameras_need_no_photographs(tmp_path):
    cameras = cameras_at(write_transforms(tmp_path) / "transforms.json")
    assert_same_views(cameras.values())
    assert find_view(cameras, "3") is cameras["images/3.png"]


@pytest.mark.parametrize(
    ("keys", "lens"),
    [
        ({"k2": 0.2, "p2": 0.1}, Lens((0, 0.2), tangential=(0, 0.1))),
        (
            {"distortion_params": [1, 0, 3, 0, 5, 6]},
            Lens((1, 0, 3), (), (5, 6)),
        ),
        ({"camera_model": "OPENCV_FISHEYE"}, Lens(fisheye=True)),
        ({"is_fisheye": True, "k1": 1}, Lens((1,), fisheye=True)),
    ],
)
def test_its_lens(folder, keys, lens):
    assert read_layout(write_transforms(folder, **keys)).views[0].lens == lens


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"camera_model": "EQUIRECTANGULAR"}, "'EQUIRECTANGULAR'"),
        ({"fl_x": None}, "neither fl_x nor camera_angle_x"),
        (ANGLE_ONLY | {"camera_angle_x": 40}, "radians"),
        ({"k1": "strong"}, "k1 must be a number"),
        ({"frames": []}, "0 photographs"),
        ({"frames": 3}, "`frames`"),
        ({"frames": [3]}, "frame 0: expected an object"),
        ({"frames": [{"file_path": 3}]}, "file_path must be text"),
        ({"frames": [{"file_path": "a"}]}, "lacks 'transform_matrix'"),
        ({"frames": frames()[:1]}, "none to train on"),
        ({"mask_path": "m.png"}, "lacks the mask 'm.png'"),
    ],
)
def test_what_is_wrong_is_named(folder, keys, words):
    assert_refused(write_transforms(folder, **keys), words)


def test_its_points_are_read_or_missed(folder):
    write_transforms(folder, ply_file_path="./sparse_pc.ply")
    assert "'./sparse_pc.ply', are missing" in read_dataset(folder).notes[0]
    write_points(folder, SCENE.centers)
    (folder / "points3D.ply").rename(folder / "sparse_pc.ply")
    assert read_dataset(folder).points == pytest.approx(SCENE.centers)


def test_nerf_synthetic_has_its_own_test_set_on_white(folder):
    shutil.copytree(folder / "images", folder / "test")
    write_transforms(folder, "transforms_train.json", **ANGLE_ONLY)
    assert len(read_dataset(folder).held_out) == 2
    test = frames("./test/{}")[3:6]
    write_transforms(folder, "transforms_test.json", frames=test, **ANGLE_ONLY)
    dataset = read_dataset(folder)
    assert [p.name for p in dataset.held_out] == ["test/3", "test/4", "test/5"]
    assert_same_views(photo.camera for photo in dataset.training)
    assert dataset.background == (1, 1, 1)
    shutil.rmtree(folder / "test")
    dataset = read_dataset(folder, hold_out=False)
    assert (len(dataset.training), len(dataset.held_out)) == (9, 0)
    assert not any("missing" in note for note in dataset.notes)


def test_random_points_are_seeded_and_fill_every_view(folder):
    dataset = read_dataset(write_transforms(folder))
    assert dataset.random_points
    assert (dataset.points == read_dataset(folder).points).all()
    assert dataset.distance == pytest.approx(3, rel=0.2)
    for photo in dataset.training:
        _, (column, row) = pixels_of(dataset.points, photo.camera)
        assert np.bincount(40 * row + column, minlength=40 * 30).all()


def test_random_points_keep_inside_a_balls_outline(folder):
    y, x = np.indices((30, 40)) + 0.5
    outline_px = FOCAL * math.tan(math.asin(0.5 / 3))
    alpha = np.uint8(255) * (np.hypot(x - 20, y - 15) < outline_px)
    write_pictures(
        folder / "images", [np.dstack([p, alpha]) for p in PICTURES]
    )
    radii = np.linalg.norm(
        read_dataset(write_transforms(folder)).points, axis=1
    )
    assert 0.45 < np.quantile(radii, 0.95) < 0.65


def test_the_subject_is_where_axes_meet_or_well_ahead():
    assert subject_distance(CAMERAS) == pytest.approx(3)
    abreast = [look_at((x, 0, 0), (x, 0, -1)) for x in (-1, 1)]
    assert subject_distance(abreast) == 4
    outwards = [replace(c, position=-c.position) for c in CAMERAS]
    assert subject_distance(outwards) > 3
