"""`python -m viewer train` and m12: both trainers, their files and endings."""

import json
import shutil
import signal
import sys

import numpy as np
import pytest
from PIL import Image

from benchmarks import fit as benchmark
from milestones import m11, m12
from shared import reference
from shared.app.fitting import trainers
from shared.fit import session
from shared.fit.checkpoint import read_checkpoint
from shared.fit.dataset import Photo
from shared.fit.gpu.recipe import Recipe
from shared.fit.score import score, similarity
from shared.formats import read_capture
from shared.pictures import psnr, to_bytes
from shared.renderers.choose import runnable_kinds
from shared.ssim import ssim_map
from tests.desktop import running, wait_for
from tests.fit.datasets import CAMERAS, PICTURES, edit_camera, write_dataset
from tests.support import ROOT, assert_refused, command, read_png, require
from viewer import __main__ as viewer

LOOPS = {"cpu": m11, "gpu": m12}
A_MAC = {"MESA_GL_VERSION_OVERRIDE": "4.1"}


@pytest.fixture
def compute(ctx):
    require("tiles" in runnable_kinds(ctx), "OpenGL 4.3")


@pytest.fixture(params=["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def trainer(request):
    if request.param == "gpu":
        request.getfixturevalue("compute")
    return request.param


@pytest.fixture
def train(folder, monkeypatch, capsys):
    """Runs the command in this process, and returns its JSON."""
    monkeypatch.chdir(folder.parent)

    def train(words, start="dataset --out a.ply"):
        line = f"viewer train {start} --no-window --json {words}"
        monkeypatch.setattr(sys, "argv", line.split())
        capsys.readouterr()
        viewer.main()
        return json.loads(capsys.readouterr().out)

    return train


@pytest.fixture
def stop(train, monkeypatch):
    """Runs it until `how` ends it, in the middle of a step."""

    def stop(trainer, words, step, how=lambda: signal.raise_signal(15)):
        def loop(*arguments, real=LOOPS[trainer].train):
            for count, result in enumerate(real(*arguments), 1):
                if count == step:
                    how()
                yield result

        with monkeypatch.context() as patch:
            patch.setattr(LOOPS[trainer], "train", loop)
            patch.setattr(session, "SLICE_S", 0)
            with pytest.raises(SystemExit) as end:
                train(f"--trainer {trainer} {words}")
        return end.value.code

    return stop


def drawn(path, offset=0, **options):
    """A saved fit, by the reference renderer, through the true cameras."""
    splats = read_capture(path).splats
    cameras = [c.relative_to(-np.ones(3) * offset) for c in CAMERAS]
    return [to_bytes(reference.render(splats, c, **options)) for c in cameras]


# For tests that take seconds with the GPU's trainer on software OpenGL.
slow_on_gpu = pytest.mark.parametrize(
    "trainer",
    [
        "cpu",
        pytest.param("gpu", marks=[pytest.mark.gpu, pytest.mark.exhaustive]),
    ],
    indirect=True,
)


@slow_on_gpu
def test_it_learns_and_the_file_earns_its_scores(train, trainer, tmp_path):
    offset = np.array([4_200_000.3, 170_000.7, 4_780_000.1])  # on the Earth
    write_dataset(tmp_path / "far", offset=offset)
    words = f"--trainer {trainer} --hold-out --max-splats 100 --overwrite"
    first = train(f"{words} --steps 1", "far --out a.ply")
    said = train(f"{words} --steps 250", "far --out a.ply")
    assert list(said) == ["psnr", "ssim", "splats", "steps", "seconds"]
    assert said["psnr"] > first["psnr"] + 3  # half the squared error
    capture = read_capture(tmp_path / "a.ply")
    assert first["splats"] < said["splats"] == len(capture.splats) <= 100
    assert capture.up.tolist() == [0, 1, 0]
    pairs = [
        (drawn(tmp_path / "a.ply", offset)[n], PICTURES[n]) for n in (0, 8)
    ]
    db = np.mean([psnr(*pair) for pair in pairs])
    alike = np.mean([ssim_map(x / 255, y / 255) for x, y in pairs])
    assert said["psnr"] == pytest.approx(db, abs=0.05)
    assert said["ssim"] == pytest.approx(alike, abs=0.002)


@slow_on_gpu
def test_a_resumed_run_ends_as_an_unbroken_one(train, stop, trainer, tmp_path):
    words = "--steps 55 --seed 3 --background 0,0.1,0.2"
    train(f"--trainer {trainer} {words}", "dataset --out whole.ply")
    assert stop(trainer, words, 27) == 128 + signal.SIGTERM
    assert len(read_checkpoint(tmp_path / "a.ply.checkpoint").losses) == 27
    assert len(read_capture(tmp_path / "a.ply").splats) >= 20
    stop(trainer, f"{words} --resume", 13)  # on a step that densifies
    shutil.move("dataset", "moved")
    assert train("--resume", "moved --out a.ply")["steps"] == 55
    files = {path.name: path.read_bytes() for path in tmp_path.glob("*.ply*")}
    assert files == dict.fromkeys(["a.ply", "whole.ply"], files["whole.ply"])


def test_a_crash_keeps_the_last_sound_checkpoint(stop, monkeypatch, tmp_path):
    def crash():
        raise MemoryError

    monkeypatch.setattr(session, "CHECKPOINT_S", 0)
    monkeypatch.setattr(session, "CHECKPOINT_GAP", 0)
    assert "memory" in stop("cpu", "", 5, crash)
    checkpoint = read_checkpoint(tmp_path / "a.ply.checkpoint")
    assert len(checkpoint.losses) == checkpoint.saved["steps"] == 4


def test_a_rescued_run_can_go_on(train, stop, tmp_path):
    def spoil():
        (tmp_path / "stick").touch()  # a file, where the folder was to be
        signal.raise_signal(signal.SIGTERM)

    stop("cpu", "--steps 9 --out stick/a.ply", 3, spoil)
    assert train("--resume --out a-rescued-001.ply")["steps"] == 9


def repaint(folder):
    Image.fromarray(PICTURES[2]).save(folder / "images/photo1.png")


def cut(folder, keep):
    path = folder.parent / "a.ply.checkpoint"
    path.write_bytes(keep(path.read_bytes()))


@pytest.mark.parametrize(
    ("words", "change", "cause"),
    [
        ("", None, "add --resume"),
        ("--resume --steps 10", None, "begun with --steps 9"),
        ("--resume --seed 0", None, "begun with --seed 1"),
        ("--resume --hold-out", None, "begun without --hold-out"),
        ("--resume --trainer gpu", None, "begun with --trainer cpu"),
        ("--resume --background 1,1,1", None, "with --background 0,0,0"),
        ("--resume --out b.ply", None, "no checkpoint"),
        ("--resume", repaint, "other photographs"),
        ("--resume", lambda f: edit_camera(f, 1, fx=50), "other photographs"),
        ("--resume", lambda f: cut(f, lambda b: b[:-50]), "damaged"),
        ("--resume", lambda f: cut(f, lambda b: b""), "damaged"),
        (
            "--resume",
            lambda f: cut(f, lambda b: b[:2000] + b"oops" + b[2004:]),
            "damaged",
        ),
        ("--out dataset/points3D.ply", None, "--overwrite"),
        ("--out dataset/points3D.ply --overwrite", None, "one of the inputs"),
        ("--out a.spz", None, "name it .ply"),
        ("--max-splats 0", None, "--max-splats"),
    ],
)
def test_a_refusal_changes_nothing(train, stop, folder, words, change, cause):
    def files():
        return {p: p.read_bytes() for p in folder.parent.rglob("*.*")}

    stop("cpu", "--steps 9 --seed 1", 3)
    if change:
        change(folder)
    before = files()
    with pytest.raises(SystemExit, match=cause):
        train(words)
    assert files() == before


def test_overwrite_starts_again(train, stop, tmp_path):
    stop("cpu", "--steps 9", 3)
    assert train("--trainer cpu --steps 2 --overwrite")["steps"] == 2
    assert not (tmp_path / "a.ply.checkpoint").exists()


def test_every_photograph_trains_unless_held_out(train, folder, tmp_path):
    def fitted(words):
        said = train(f"--trainer cpu --steps 9 --overwrite {words}")
        return said["psnr"], (tmp_path / "a.ply").read_bytes()

    before = [fitted(words) for words in ("", "--hold-out")]
    Image.fromarray(PICTURES[2]).save(folder / "images/photo0.png")
    everything, held = (fitted(words) for words in ("", "--hold-out"))
    assert everything[0] is None and everything[1] != before[0][1]
    assert held[0] != before[1][0] and held[1] == before[1][1]


def test_scores_in_bands_and_under_masks():
    x, y = np.random.default_rng(0).integers(0, 256, (2, 131, 20, 3), "u1")
    whole = ssim_map(x / 255, y / 255)
    assert similarity(x, y) == pytest.approx(whole, abs=1e-4)
    y[:50], mask = x[:50], np.indices((131, 20))[0] < 50
    masked = score(x, Photo("", CAMERAS[0], y, mask), (0, 0, 0))
    assert masked == pytest.approx((100, 1))


@pytest.mark.parametrize(
    ("software", "kind", "name"),
    [(False, "tiles", "gpu"), (False, "quads", "cpu"), (True, "tiles", "cpu")],
)
def test_auto_takes_only_a_proven_gpu(
    compute, monkeypatch, capsys, software, kind, name
):
    monkeypatch.setattr(trainers, "is_software", lambda _: software)
    monkeypatch.setattr(trainers, "fastest_kind", lambda *_: kind)
    assert trainers.choose_trainer("auto", m11.train, m12.train).name == name
    assert ("Expect" in capsys.readouterr().out) == (name == "cpu")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa")
@pytest.mark.exhaustive
def test_a_macs_opengl_trains_on_the_cpu(folder, tmp_path):
    words = ["train", folder, "--steps", 2, "--out", "a.ply"]
    result = command("viewer", *words, "--trainer=gpu", cwd=tmp_path, **A_MAC)
    assert_refused(result, "4.3", "--trainer cpu")
    m12_words = ["--photos", folder, "--steps", 2, "--save", "b.ply"]
    for module, given in (("viewer", words), ("milestones.m12", m12_words)):
        result = command(module, *given, cwd=tmp_path, **A_MAC)
        assert "4.1, so m11's trainer" in result.stdout, result.stderr
        assert len(read_capture(tmp_path / given[-1]).splats) == 24


@pytest.mark.gpu
def test_m12_shows_what_it_saves(compute, folder, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    line = "m12 --photos dataset --steps 9 --size 80x60 --out a.png"
    monkeypatch.setattr(sys, "argv", [*line.split(), "--save=a.ply"])
    m12.main()
    sheet = read_png("a.png")[20:30]  # under the labels
    assert (sheet[:, :40] == PICTURES[1][20:]).all()
    assert psnr(sheet[:, 40:], drawn(tmp_path / "a.ply")[1][20:]) > 45
    assert read_capture(tmp_path / "a.ply").splats.degree == 3


def test_the_preview_orbits_and_closing_it_saves(
    compute, display, folder, tmp_path
):
    words = [
        "train",
        "dataset",
        "--out",
        "a.ply",
        "--trainer",
        "gpu",
        "--steps",
        "100000",
    ]
    with running(display, tmp_path, "viewer", *words) as app:
        first = app.screenshot()
        app.drag((100, 100), (400, 100))
        wait_for(lambda: psnr(app.screenshot(), first) < 20, "another view")
    assert "--resume" in app.output
    checkpoint = read_checkpoint(tmp_path / "a.ply.checkpoint")
    assert f"Stopped at step {len(checkpoint.losses):,}" in app.output


def test_the_window_closes_when_the_fit_is_done(
    trainer, display, train, tmp_path
):
    words = f"--trainer {trainer} --steps 25 --hold-out"
    line = f"train dataset --out seen.ply --json {words}".split()
    result = command("viewer", *line, cwd=tmp_path, DISPLAY=display)
    assert "Escape" in result.stderr
    assert json.loads(result.stdout)["psnr"] == train(words)["psnr"]
    files = (tmp_path / name for name in ("seen.ply", "a.ply"))
    assert len({path.read_bytes() for path in files}) == 1


def test_the_benchmark_reports_the_command(train, monkeypatch, capsys):
    said = train("--trainer cpu --hold-out --steps 5")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr(sys, "argv", ["fit", "dataset", "--steps=5", "--json"])
    benchmark.main()
    (row,) = json.loads(capsys.readouterr().out)
    assert row["psnr"] == said["psnr"] and row["seconds"] < row["s"]


def test_only_transparent_photographs_get_a_changing_background():
    recipe, white = Recipe(steps=100), (1.0, 1.0, 1.0)
    opaque, clear = (
        Photo("a", None, np.zeros((1, 1, channels), np.uint8))
        for channels in (3, 4)
    )
    assert recipe.background(1, opaque, white) == white
    colors = [recipe.background(n, clear, white) for n in range(1, 101)]
    assert len(set(colors[:80])) == 80
    assert set(colors[80:]) == {white}
