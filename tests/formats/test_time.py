"""Files whose splats move, and folders of frames."""

import gzip
import json
import math
import weakref

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared import api
from shared.formats import folders, gzipped
from shared.system.errors import WorkshopError
from tests.formats import files
from tests.support import some_splats

CAMERA = {
    "img_name": "cam",
    "width": 8,
    "height": 6,
    "fx": 9,
    "fy": 9,
    "position": [1, 2, 3],
    "rotation": np.eye(3).tolist(),
}


@pytest.mark.parametrize(
    "content",
    [
        files.spacetime_ply(),
        gzip.compress(files.spacetime_ply()),
        files.splatv(),
        files.splatv(padding=1021),
        files.splatv(size=1024 * 64),  # its padding is left off
    ],
    ids=["ply", "gzip", "splatv", "padded", "trimmed"],
)
def test_spacetime_gaussians_by_hand(read, content):
    capture = read(content)
    assert (capture.moves, capture.dropped, capture.notes) == (True, 0, ())
    files.assert_is_the_splat(capture.at(0.25).splats)
    later = capture.at(0.75).splats
    # (0, 1, 2) / 8 + (3, 4, 5) / 16 + (6, 7, 8) / 32
    assert_allclose(later.centers[0], (1.375, -1.40625, 1.3125))
    turned = np.array([4, 3, 2.5, 0]) / 31.25**0.5
    assert_allclose(later.rotations[0], turned, atol=1e-6)
    assert_allclose(later.opacities[0], 0.2 / math.e, rtol=1e-5)


def test_free_time_by_hand(read):
    capture = read(files.free_time_ply("comment n_frames 91\n"))
    assert (capture.frame_count, capture.notes) == (91, ())
    later = capture.at(0.75).splats
    assert_allclose(later.centers[0], (1, -1.875, 0.75))
    assert_allclose(later.opacities[0], 0.2 / math.e**0.5, rtol=1e-5)
    parked = read(files.free_time_ply("comment use_velocity 0\n"))
    assert_allclose(parked.at(0.75).splats.centers[0], (1, -2, 0.5))


def test_a_column_called_time_does_not_make_a_film(read):
    columns = files.numbered("f_dc", files.F_DC) | {"time": 3}
    assert not read(files.moving_ply(columns)).moves


def test_a_splatv_brings_its_cameras(read):
    (camera,) = read(files.splatv(cameras=[CAMERA])).cameras.values()
    assert_allclose(camera.position, (1, 2, 3))


def test_a_scene_in_front_of_the_origin_is_seen_from_there(read):
    camera = read(files.spacetime_ply(z=9)).cameras["rig"]
    assert_allclose(camera.rotation[:, 2], (0, 0, -1))  # it looks along +z


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (files.spacetime_ply(f_dc_3=0), "full model"),
        (files.spacetime_ply().replace(b"omega_2", b"other"), "omega_2"),
        (files.spacetime_ply(motion_4=math.nan), "no splat is usable"),
        (files.free_time_ply().replace(b"t time", b"t t"), "columns time"),
        (files.free_time_ply("comment time_units s\n"), "time_units"),
        (files.free_time_ply("comment ftgs_version 2\n"), "ftgs_version"),
        (gzip.compress(files.spacetime_ply())[:-9], "cut off"),
        (gzip.compress(files.spacetime_ply())[:-8] + bytes(8), "damaged"),
        (files.splatv()[:-1], "cut off"),
        (files.splatv()[:20], "cut off"),
        (files.splatv(size=10**15), "cut off"),
        (files.splatv(size=64), "bytes more"),
        (files.splatv(type="mesh"), "one chunk"),
        (files.splatv(cameras=[{}]), "lacks 'width'"),
        (b"x" * 64, "not a .splatv"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(WorkshopError, match=cause):
        read(content, "scene.splatv")


def test_a_damaged_splatv_header_never_escapes_as_a_traceback(read):
    chunk = {"type": "splat", "size": 192, "cameras": [CAMERA]}
    rows, refused = files.splatv()[-192:], 0
    for tree in files.damaged_trees([chunk]):
        text = json.dumps(tree).encode()
        try:
            read(
                b"Kg\0\0" + len(text).to_bytes(4, "little") + text + rows,
                "a.splatv",
            )
        except WorkshopError:
            refused += 1
    assert refused > 100


def test_gzip_that_swells_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(gzipped, "ALWAYS_ALLOWED_BYTES", 1000)
    with pytest.raises(WorkshopError, match="unpacks to more than"):
        read(gzip.compress(files.spacetime_ply() + bytes(1 << 22)))


def test_motion_is_never_dropped_by_a_save(read, tmp_path):
    capture = read(files.splatv())
    for scene in (capture, capture.splats):
        with pytest.raises(WorkshopError, match="pick a moment"):
            api.save(scene, tmp_path / "out.ply")
    assert not (tmp_path / "out.ply").exists()


def film(folder, numbers, pattern="f{}.ply"):
    """Frame n has one splat, at x = n."""
    for n in numbers:
        api.save(some_splats([(n, 0, 0)]), folder / pattern.format(n))
    return folder


def x_at(capture, time):
    return capture.at(time).splats.centers[0, 0]


def test_frames_play_in_the_order_of_their_numbers(tmp_path):
    capture = api.load(film(tmp_path, range(8, 13)))
    assert (capture.frame_count, capture.notes) == (5, ())
    times = (0, 0.1, 0.25, 0.5, 1, 0.7, 0)
    assert [x_at(capture, t) for t in times] == [8, 8, 9, 10, 12, 11, 8]
    assert capture.splats_for(0.5) is capture.splats_for(0.51)


def test_frames_are_read_late_and_let_go(tmp_path):
    film(tmp_path, range(9))
    (tmp_path / "f8.ply").write_bytes(b"ply\n")
    capture = api.load(tmp_path)
    seen = [weakref.ref(capture.splats_for(n / 8)) for n in range(1, 8)]
    assert sum(frame() is not None for frame in seen) == 1
    with pytest.raises(WorkshopError, match=r"f8\.ply.*cut off"):
        capture.at(1)
    assert x_at(capture, 0.5) == 4


def test_checkpoints_are_no_film(tmp_path):
    capture = api.load(film(tmp_path, (5000, 10000), "export_{}.ply"))
    assert (capture.moves, x_at(capture, 0)) == (False, 10000)
    assert not api.load(film(tmp_path, (1, 2), "crop{}.splat")).moves


@pytest.mark.parametrize(
    "names", [("s_100", "s_200"), ("a1", "a2", "b1", "b2"), ("a1", "a01")]
)
def test_other_numbered_files_are_no_film(tmp_path, names):
    for name in names:
        (tmp_path / f"{name}.ply").write_bytes(files.standard_ply())
    with pytest.raises(WorkshopError, match="name one"):
        api.load(tmp_path)


def test_a_films_faults_are_named(tmp_path, monkeypatch):
    assert "after 'f2.ply'" in api.load(film(tmp_path, (1, 2, 4))).notes[0]
    (tmp_path / "f1.ply").write_bytes(files.spacetime_ply())
    with pytest.raises(WorkshopError, match="moves by itself"):
        api.load(tmp_path)
    monkeypatch.setattr(folders, "MAX_FRAMES", 2)
    with pytest.raises(WorkshopError, match="limit is 2"):
        api.load(tmp_path)
