"""Every format gives the same splats, or a message that names the cause."""

import gzip
import json
import shutil
import struct
import subprocess
import tracemalloc
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared import reference
from shared.formats import blocks, checks, read_capture
from shared.formats.cameras import camera_from, read_cameras, seen_by
from shared.formats.capture import UP_GUESS
from shared.formats.ply import write_ply
from shared.pictures import psnr, to_bytes
from shared.splats import ARRAYS
from shared.system.errors import WorkshopError
from tests.formats import files
from tests.formats.files import assert_is_the_splat
from tests.formats.test_cameras import ENTRY
from tests.support import random_splats, require

each_format = pytest.mark.parametrize("name", files.FILES)


@each_format
def test_each_format_by_hand(read, name, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 2)  # so that there are several
    by_name = name.endswith(("splat", ".gltf"))  # these have no signature
    splats = read(files.FILES[name], name if by_name else "x").splats
    assert_is_the_splat(splats)
    if name != "a.splat":
        assert_allclose(splats.harmonics[-1], files.HARMONICS, atol=0.016)


@pytest.mark.parametrize("entry", ["", "meta.json"])
def test_a_sog_folder(tmp_path, entry):
    for name, content in files.sog_files(2).items():
        (tmp_path / name).write_bytes(content)
    assert_is_the_splat(read_capture(tmp_path / entry).splats)


def test_a_sog_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "sog").mkdir()
    members = files.sog_files(2, quats={"files": ["../q.webp"]})
    for name, content in members.items():
        folder = tmp_path if name == "q.webp" else tmp_path / "sog"
        (folder / name).write_bytes(content)
    with pytest.raises(WorkshopError, match=r"'q\.webp' is missing"):
        read_capture(tmp_path / "sog")


def test_a_trainers_folder_opens_its_last_iteration(tmp_path):
    with pytest.raises(WorkshopError, match="iteration_N"):
        read_capture(tmp_path)
    for step, count in [(7000, 2), (30000, 5)]:
        path = tmp_path / f"point_cloud/iteration_{step}/point_cloud.ply"
        write_ply(random_splats(0, count), path)
    rolled = ENTRY | {"rotation": [[0, 0, -1], [1, 0, 0], [0, -1, 0]]}
    (tmp_path / "cameras.json").write_text(json.dumps([rolled]))
    capture = read_capture(tmp_path)
    assert (len(capture.splats), list(capture.cameras)) == (5, ["side.jpg"])
    assert_allclose(capture.up, (0, 0, 1))
    assert len(read_capture(tmp_path / "point_cloud").splats) == 5


@pytest.mark.parametrize(
    "name", ["ply/point_cloud_{}.ply", "export_{:05}.ply"]
)
def test_other_trainers_folders_open_their_last_step(tmp_path, name):
    for step, count in [(6999, 2), (29999, 5), (14999, 3)]:
        write_ply(random_splats(0, count), tmp_path / name.format(step))
    write_ply(random_splats(0, 9), tmp_path / "export_final.ply")
    for folder in (tmp_path, (tmp_path / name).parent):
        assert len(read_capture(folder).splats) == 5


@pytest.mark.parametrize("name", ["meta.lcc", "scene.lcc2"])
def test_lcc_is_named_with_a_way_out(tmp_path, name):
    (tmp_path / name).write_text("{}")
    for path in (tmp_path, tmp_path / name):
        with pytest.raises(WorkshopError, match=r"LCC.*splat-transform"):
            read_capture(path)


@pytest.mark.parametrize("version", [3, 4])
@pytest.mark.parametrize(
    ("number", "up", "mirror"),
    [
        (4, (0, 1, 0), 1),
        (6, (0, -1, 0), 1),
        (12, (0, 0, 1), 1),
        (8, (0, 1, 0), -1),
    ],
    ids=["RUB", "RDF", "RFU", "RUF"],
)
def test_a_spz_may_say_its_axes(read, version, number, up, mirror):
    unknown = struct.pack("<II3s", 7, 3, b"abc")
    axes = struct.pack("<III", 0xADBE0003, 4, number)
    capture = read(files.spz(version, extensions=unknown + axes))
    assert_allclose(capture.up, up)
    assert_allclose(capture.splats.centers[0], (mirror, -2, 0.5))
    assert UP_GUESS not in capture.notes


def test_a_guessed_up_is_told_until_it_is_known(read):
    capture = read(files.spz(3))
    assert capture.notes == (UP_GUESS,)
    assert not capture.with_up(capture.up).notes
    assert not seen_by(capture, {"a": camera_from(ENTRY)}).notes


@pytest.mark.parametrize("degree", [0, 2])
@pytest.mark.parametrize("level", range(3))
def test_a_ksplats_sections_may_differ_in_degree(read, level, degree):
    second = files.ksplat_section(level, degree, shift=3)
    content = files.ksplat(level, files.ksplat_section(level), second)
    splats = read(content, "a.ksplat").splats
    assert_allclose(splats.centers[:, 0], [1, 1, 1, 4, 4, 4], atol=1e-6)
    assert_allclose(splats.harmonics[0, :3], files.HARMONICS, atol=0.006)
    assert not splats.harmonics[0, 3:].any()
    if degree:  # band 2 holds five reds, five greens, then five blues
        expected = np.array([1, 6, 11]) / 32
        assert_allclose(splats.harmonics[3, 4], expected, atol=0.006)
    else:
        assert not splats.harmonics[3:].any()


@pytest.mark.parametrize(
    "name", ["v3.sog", "a.glb", *(f"level{n}.ksplat" for n in range(3))]
)
def test_splat_transform_reads_our_fixtures_alike(read, tmp_path, name):
    program = shutil.which("splat-transform")
    require(program, "splat-transform, from npm")
    ours = read(files.FILES[name], name).splats
    words = [program, tmp_path / name, tmp_path / "theirs.ply"]
    subprocess.run(words, check=True, capture_output=True)
    theirs = read_capture(tmp_path / "theirs.ply").splats
    if name == "a.glb":
        theirs = theirs.transformed(np.diag([-1, -1, 1, 1]))
    for array in ("centers", "scales", "opacities", "colors", "harmonics"):
        assert_allclose(
            getattr(ours, array), getattr(theirs, array), atol=1e-5
        )
    assert_allclose(abs(np.vecdot(ours.rotations, theirs.rotations)), 1, 1e-6)


@pytest.mark.parametrize("lost", [9, 27 + 16], ids=["sh", "vertex"])
def test_a_compressed_ply_whose_tail_is_zeros(read, lost):
    with pytest.raises(WorkshopError, match=r"damaged: row . is all zeros"):
        read(files.compressed_ply(True)[:-lost] + bytes(lost))


def test_a_folders_only_file_is_found_among_clutter(tmp_path):
    write_ply(random_splats(0, 4), tmp_path / "a.ply")
    (tmp_path / "._a.ply").write_bytes(b"\0\5\26\7")
    (tmp_path / "old.ply").mkdir()
    (tmp_path / "mesh.glb").write_bytes(b"glTF")
    assert len(read_capture(tmp_path).splats) == 4


def test_columns_that_are_left_out_are_named(read):
    content = files.standard_ply()
    assert not read(content).notes
    # 2DGS has no third scale, so here it can stand for any other column.
    notes = read(content.replace(b"scale_2", b"segment")).notes
    assert "columns left out: 'segment'" in notes


@pytest.mark.parametrize(
    ("factor", "shift", "note"),
    [
        (1e12, 0, None),
        (1e-12, 0, None),
        (1, 1e3, None),
        (1, 5e6, "steps of 0.5"),  # 2**22 < 5e6, with 23 bits below that
        (1e25, 0, "rescale"),
        (1e-25, 0, "rescale"),
    ],
)
def test_a_scene_beyond_float32_gets_a_note(tmp_path, factor, shift, note):
    splats = random_splats(0)
    centers, scales = splats.centers * factor + shift, splats.scales * factor
    write_ply(replace(splats, centers=centers, scales=scales), tmp_path / "a")
    notes = read_capture(tmp_path / "a").notes
    assert (note in notes[0]) if note else not notes


def test_our_own_up_hints_stay_readable(read):
    """People's converted files hold these very bytes."""
    ply = files.standard_ply().replace(b"element", b"comment up: -x\nelement")
    assert_allclose(read(ply).up, (-1, 0, 0))
    # gzip's fourth byte says that a name follows its ten-byte header.
    spz = files.spz(3)
    named = spz[:3] + b"\x08" + spz[4:10] + b"up=+z\0" + spz[10:]
    assert_allclose(read(named).up, (0, 0, 1))


def test_a_photographs_camera_in_the_file(read):
    content = files.standard_ply()
    header = (
        "element extrinsic 16\nproperty float extrinsic\n"
        "element intrinsic 9\nproperty float intrinsic\n"
        "element image_size 2\nproperty uint image_size\nend_header"
    )
    content = content.replace(b"end_header", header.encode())
    content += np.eye(4, dtype="<f4").tobytes()
    content += struct.pack(
        "<9f2I", 700, 0, 380, 0, 700, 310, 0, 0, 1, 800, 600
    )
    (camera,) = read(content).cameras.values()
    assert (camera.size, camera.focal_px) == ((800, 600), (700, 700))
    assert camera.principal_px == (380, 310)
    assert_allclose(camera.rotation[:, 2], (0, 0, -1))  # it looks along +z


@each_format
def test_cut_and_corrupt_files_never_escape_as_tracebacks(read, name):
    whole, refused = files.FILES[name], 0
    rng = np.random.default_rng(len(whole))
    for trial in range(150):
        data = np.frombuffer(whole, np.uint8).copy()
        if trial % 3:
            # Aim near what is written: some headers are mostly padding.
            places = rng.choice(np.flatnonzero(data), rng.integers(1, 4))
            places = np.minimum(places + rng.integers(4), len(data) - 1)
            data[places] = rng.integers(0, 256, len(places))
        else:
            data = data[: rng.integers(len(data))]
        try:
            splats = read(data.tobytes(), name).splats
        except WorkshopError as error:
            assert name in str(error)
            refused += 1
        else:
            assert all(np.isfinite(getattr(splats, a)).all() for a in ARRAYS)
    assert refused >= 40


@pytest.mark.parametrize("key", ["version", "count", "means", "sh0", "shN"])
@pytest.mark.parametrize("value", [[], "x", -1, 1e99, {"files": [1, 2]}])
def test_a_damaged_sog_description(read, key, value):
    members = files.sog_files(2)
    meta = json.loads(members["meta.json"]) | {key: value}
    with pytest.raises(WorkshopError):
        read(files.zipped(members | {"meta.json": json.dumps(meta)}))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (files.standard_ply().replace(b"x 3\n", b"x 30000000\n"), "promises"),
        (
            files.FILES["text.ply"].replace(b"x 3\n", b"x 30000000\n"),
            "promises",
        ),
        (
            files.compressed_ply(True).replace(b"x 3\n", b"x 3000000\n"),
            "promises",
        ),
        (files.spz(2, 30_000_000), "promises"),
        (files.spz(3, 100_000), "promises"),
        (files.spz(4, 30_000_000), "promises"),
        (files.spz(3, 4_000_000_000), "limit"),
        (files.zipped(files.sog_files(2, count=30_000_000)), "promises"),
        (files.spz(5), "version 5"),
        (files.zipped(files.sog_files(4)), "version 4"),
        (gzip.compress(files.splat()), "unpack it first"),
        (files.zipped({"scene.ply": b""}), "not a .sog"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_false_headers_are_refused_before_memory_is_taken(
    read, content, cause
):
    tracemalloc.start()
    try:
        with pytest.raises(WorkshopError, match=cause):
            read(content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10_000_000  # the claims are for gigabytes


@pytest.mark.parametrize("name", ["v3.spz", "v4.spz", "v2.sog"])
def test_archives_have_a_limit(read, name, monkeypatch):
    monkeypatch.setattr(checks, "MAX_UNPACKED_BYTES", 50)
    with pytest.raises(WorkshopError, match=r"unpacked, and the limit is 50"):
        read(files.FILES[name])


def test_text_is_not_taken_for_a_splat(read):
    with pytest.raises(WorkshopError, match=r"not a \.splat"):
        read(b"404: there is no such file here\n" * 4, "a.splat")


@pytest.mark.parametrize("folder", ["formats", "faults"])
def test_real_files_agree_with_another_reader(data, folder):
    twins = sorted((data / folder / "decoded").iterdir())
    assert twins
    for twin in twins:
        theirs = read_capture(twin).splats
        ours = read_capture(data / folder / twin.stem).splats[: len(theirs)]
        if twin.stem.endswith(".glb"):  # theirs is turned to PLY's axes
            ours = ours.transformed(np.diag([-1, -1, 1, 1]))
        close = {"err_msg": twin.name}
        assert_allclose(ours.centers, theirs.centers, 1e-5, 1e-5, **close)
        assert_allclose(ours.scales, theirs.scales, 1e-5, **close)
        for name in ("opacities", "colors", "harmonics"):
            a, b = getattr(ours, name), getattr(theirs, name)
            assert_allclose(a, b, atol=1e-4, **close)
        same_side = np.sign((ours.rotations * theirs.rotations).sum(1))
        rotations = ours.rotations * same_side[:, None]
        assert_allclose(rotations, theirs.rotations, atol=1 / 128, **close)


def test_awkward_files_draw_like_their_twins(data):
    folder = data / "awkward"
    (camera,) = read_cameras(folder / "cameras.json").values()

    def picture(path):
        return to_bytes(reference.render(read_capture(path).splats, camera))

    paths = sorted((folder / "same").iterdir())
    assert paths
    for path in paths:
        twin = folder / "twins" / f"{path.stem}.twin.ply"
        twin = twin if twin.exists() else folder / "twins" / "clean.ply"
        assert psnr(picture(path), picture(twin)) > 60, path.name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("awkward/refused/count-too-large", "promises 3,000,000,000"),
        ("awkward/refused/empty", "is empty"),
        ("awkward/refused/lfs-pointer", "Git LFS"),
        ("awkward/refused/point-cloud", "point cloud"),
        ("awkward/refused/truncated", "cut off"),
        ("faults/count-too-small", "too small"),
        ("faults/crlf-mangled", "copied as text"),
    ],
)
def test_awkward_files_are_refused_with_their_cause(data, name, cause):
    with pytest.raises(WorkshopError, match=cause):
        read_capture(data / f"{name}.ply")


def test_dropped_rows_leave_no_opacity_to_cap(monkeypatch):
    splats = random_splats(0, 4)
    splats.centers[0] = np.nan
    monkeypatch.setattr(np, "empty", partial(dirty, np.empty))
    capture = blocks.gather("", 4, [splats])
    assert (capture.dropped, capture.notes) == (1, ())


def dirty(empty, *arguments):
    """As `np.empty`, on memory that has been used before."""
    array = empty(*arguments)
    array.fill(7)
    return array
