"""The tile pipeline: its passes against NumPy, and its hardest inputs."""

from dataclasses import replace
from functools import partial

import moderngl
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from benchmarks import passes
from shared import reference
from shared.covariance import mahalanobis_sq, screen_covariance, to_conic
from shared.fit.parameters import COLUMNS, to_stored
from shared.gl import compute
from shared.gl.target import Target
from shared.pictures import psnr, to_bytes
from shared.renderers import choose, gpu_splats, sort
from shared.renderers.settings import AS_TRAINED
from shared.renderers.tiles import blend, ellipses
from shared.renderers.tiles.pipeline import Pipeline
from shared.renderers.tiles.tiling import Tiling
from shared.scenes.orbit import Orbit
from shared.splats import concatenate
from shared.system.errors import WorkshopError
from tests.support import (
    TEST_CAMERA,
    random_splats,
    some_splats,
    words_of,
)

pytestmark = pytest.mark.gpu
CAMERA = Orbit(40, 25, 2).camera((163, 121))


def test_the_distance_to_a_box_is_that_of_its_nearest_point():
    rng = np.random.default_rng(0)
    covariance = screen_covariance(rng.normal(0, 5, (300, 3, 2)))
    low = rng.uniform(-20, 12, (300, 2))
    grid = np.stack(np.meshgrid(*[np.linspace(0, 7, 57)] * 2), -1).reshape(
        -1, 1, 2
    )
    searched = mahalanobis_sq(low + grid, to_conic(covariance)).min(axis=0)
    exact = ellipses.box_distance_sq(
        ellipses.to_sigmas(covariance, 0.3), low, low + 7
    )
    assert_allclose(exact, searched, atol=0.01)


@pytest.mark.parametrize(
    ("size", "grid"),
    [
        ((1, 1), (1, 1, 64)),
        ((1920, 1080), (30, 17, 64)),
        ((2048, 1152), (32, 18, 64)),
        ((1080, 1920), (9, 15, 128)),
        ((4200, 12), (17, 1, 256)),
    ],
)
def test_the_tile_grid_by_hand(size, grid):
    assert Tiling().grid(size) == grid


def draw(pipeline, splats, camera=CAMERA):
    projected = pipeline.project(splats, camera, AS_TRAINED)
    target = Target(pipeline.blend.gpu.ctx, camera.size)
    pipeline.blend(projected, pipeline.bin(projected), target)
    picture = target.read()
    target.release()
    return picture


def assert_right(picture, splats, camera=CAMERA):
    expected = to_bytes(reference.render(splats, camera))
    assert expected.any()
    assert psnr(picture, expected) > 55


@pytest.mark.exhaustive  # each compiles every shader again
@pytest.mark.parametrize(
    "tiling",
    [
        Tiling(block_px=16),
        Tiling(strips=2, max_columns=8, max_rows=8),
        Tiling(min_segment=32),
        Tiling(min_segment=32, layer_pixels=9 * 64 * 64),
    ],
)
def test_the_shaders_follow_pythons_constants(programs, keep, tiling):
    splats = random_splats(7, 400)
    uploaded = keep(gpu_splats.packed(programs, splats))
    assert_right(draw(keep(Pipeline(programs, tiling)), uploaded), splats)


def test_constants_that_the_shaders_cannot_follow_are_refused():
    with pytest.raises(ValueError, match="strips=16"):
        Tiling(strips=16)


@pytest.mark.parametrize("subgroups", [0, 1])
def test_each_kind_of_ballot(programs, keep, monkeypatch, subgroups):
    defines = compute.flags(
        SUBGROUPS=subgroups, ALWAYS_32_LANES=0, UNDERFLOWS=0
    )
    monkeypatch.setattr(blend, "driver_defines", lambda _: defines)
    splats = random_splats(7, 400)
    uploaded = keep(gpu_splats.packed(programs, splats))
    assert_right(draw(keep(Pipeline(programs)), uploaded), splats)


def test_no_pass_depends_on_what_was_left_bound(
    ctx, programs, keep, monkeypatch
):
    junk, start = keep(ctx.buffer(b"\xff" * 4096)), compute.Kernel.prepare

    def after_junk(*arguments):
        binds = [partial(junk.bind_to_storage_buffer, n) for n in range(8)]
        return binds + start(*arguments)

    monkeypatch.setattr(compute.Kernel, "prepare", after_junk)
    splats = random_splats(8, 400, 3)
    uploaded = keep(gpu_splats.packed(programs, splats))
    assert_right(draw(keep(Pipeline(programs)), uploaded), splats)


@pytest.mark.parametrize("size", [(163, 121), (2100, 40)])
def test_no_pass_depends_on_what_new_memory_holds(
    programs, keep, monkeypatch, size
):
    rng, make = np.random.default_rng(0), moderngl.Context.buffer

    def with_junk(ctx, data=None, reserve=0):
        return make(ctx, rng.bytes(reserve) if reserve else data)

    monkeypatch.setattr(moderngl.Context, "buffer", with_junk)
    splats, camera = random_splats(9, 700), CAMERA.resized(size)
    uploaded = keep(gpu_splats.packed(programs, splats))
    pipeline = keep(Pipeline(programs, Tiling(layer_pixels=1 << 17)))
    for _ in range(2):  # frames take turns with two censuses
        assert_right(draw(pipeline, uploaded, camera), splats, camera)


def test_the_writable_form_is_drawn_as_it_now_is(ctx, programs, keep):
    pipeline, rows = keep(Pipeline(programs)), np.zeros((200, 60), "f4")
    buffer = keep(ctx.buffer(rows))
    uploaded = gpu_splats.writable(buffer, 200, degree=3)
    for seed in range(2):
        splats = random_splats(seed, 200, 15)
        rows[:, :COLUMNS] = to_stored(splats)
        rows[:, COLUMNS:-1] = splats.harmonics.reshape(200, -1)
        buffer.write(rows)
        assert_right(draw(pipeline, uploaded), splats)


def assert_like_quads(renderer_for, renderer, camera):
    expected = renderer_for("quads", renderer.splats).picture(camera)
    assert expected.any()
    assert psnr(renderer.picture(camera), expected) > 55


def test_lists_that_outgrow_their_buffer_give_a_whole_frame(
    programs, keep, monkeypatch
):
    monkeypatch.setattr(sort, "PAIRS_AN_ITEM", 4)
    splats = random_splats(1, 300)
    huge = replace(
        splats, scales=splats.scales * 9, opacities=splats.opacities / 30
    )
    pipeline, camera = keep(Pipeline(programs)), CAMERA.resized((300, 200))
    uploaded = keep(gpu_splats.packed(programs, huge))
    assert_right(draw(pipeline, uploaded, camera), huge, camera)
    for size, larger in [((300, 200), True), ((40, 30), False)]:
        projected = pipeline.project(
            uploaded, CAMERA.resized(size), AS_TRAINED
        )
        assert bool(words_of(projected.items.census)[0]) == larger
        pairs = pipeline.bin(projected).pairs
        bins = words_of(pairs.tile_bins)[0]
        assert words_of(pairs.spans)[1::2][:bins].sum() <= 4 * 300


def test_a_scene_larger_than_a_storage_block(renderer_for, monkeypatch):
    monkeypatch.setattr(gpu_splats, "storage_block_bytes", lambda _: 30_000)
    monkeypatch.setattr(gpu_splats, "UPLOAD_COUNT", 100)
    renderer = renderer_for("tiles", random_splats(2, 1500, 15))
    assert len(renderer.uploaded.batches) == 5
    assert_like_quads(renderer_for, renderer, CAMERA)


def test_a_picture_too_wide_for_small_tiles(renderer_for):
    camera = replace(CAMERA, size=(4200, 12), focal_px=(3000, 50))
    renderer = renderer_for("tiles", random_splats(3))
    assert_like_quads(renderer_for, renderer, camera)


def test_an_empty_view_after_a_full_one(renderer_for):
    renderer = renderer_for("tiles", random_splats(4))
    assert renderer.picture(CAMERA).any()
    away = replace(CAMERA, rotation=CAMERA.rotation * (-1, 1, -1))
    picture = renderer.picture(away, background=(0, 0.2, 1))
    assert (picture == (0, 51, 255)).all()


@pytest.mark.exhaustive
def test_a_frame_after_one_interrupted_anywhere(renderer_for, monkeypatch):
    renderer = renderer_for("tiles", random_splats(6, 2000))
    expected, run = renderer.picture(CAMERA), moderngl.ComputeShader.run
    for stop in range(2 * 8):  # before each dispatch, and after it
        moments = iter(range(100))

        def interrupted(*arguments, stop=stop, moments=moments):
            for work in (lambda: None, lambda: run(*arguments)):
                work()
                if next(moments) == stop:
                    raise KeyboardInterrupt

        renderer.gpu.recordings.clear()
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(moderngl.ComputeShader, "run", interrupted)
            renderer.render(CAMERA.resized((90, 70)))
        renderer.gpu.recordings.clear()
        assert_array_equal(renderer.picture(CAMERA), expected)


@pytest.mark.exhaustive
def test_a_million_splats_in_one_tile(renderer_for):
    # They crowd one corner, so the tile must be read to its very last splat.
    camera = replace(TEST_CAMERA, size=(16, 16))
    depth = np.random.default_rng(0).uniform(2, 3, (1_100_000, 1))
    crowd = some_splats(depth * (-0.012, -0.012, -1), 1e-4, (1, 0, 0), 0.5)
    last = some_splats([(0, 0, -4)], 9, (0, 1, 0), 0.6)
    renderer = renderer_for("tiles", concatenate([crowd, last]))
    picture = renderer.picture(camera, background=(0, 0, 1))
    assert_allclose(picture[14, 2], (255, 0, 0), atol=1)
    assert_allclose(picture[[9, 0], [7, 15]], [(0, 153, 102)] * 2, atol=1)


def test_every_run_gives_the_same_picture(renderer_for):
    splats = random_splats(5, 3000, 3)
    splats.centers[:1000] = splats.centers[0]  # ties
    first, second = (renderer_for("tiles", splats) for _ in range(2))
    expected = first.render(CAMERA).read_floats()
    second.render(TEST_CAMERA.resized((50, 50)))
    for renderer in (first, second):
        assert_array_equal(renderer.render(CAMERA).read_floats(), expected)


@pytest.mark.parametrize("fault", [None, "draws wrongly", "does not run"])
def test_auto_takes_tiles_only_once_they_are_proven(
    ctx, programs, keep, monkeypatch, capsys, fault
):
    def refuse(*_):
        raise WorkshopError("blend.comp does not compile:\nthe log")

    monkeypatch.setattr(choose, "is_software", lambda _: False)
    choose.tiles_work.cache_clear()
    if fault == "draws wrongly":  # only past the first thousand splats
        monkeypatch.setattr(
            choose.TileRenderer,
            "_upload",
            lambda self, splats: gpu_splats.packed(self.gpu, splats[:1000]),
        )
    elif fault:
        monkeypatch.setattr(compute.Kernel, "prepare", refuse)
    splats = random_splats(0, 2)
    renderer = keep(choose.renderer_on(programs, splats, "auto"))
    choose.tiles_work.cache_clear()
    assert renderer.name == ("quads" if fault else "tiles")
    assert (fault or "") in capsys.readouterr().err
    assert_right(renderer.picture(CAMERA), splats)


def test_the_benchmark_measures_each_pass(renderer_for):
    renderer = renderer_for("tiles", random_splats(0, 20))
    times = passes.times_us(renderer, TEST_CAMERA)
    moved = passes.moved_bytes(renderer, TEST_CAMERA)
    assert list(times) == ["project", "bin", "blend"]
    assert moved["blend"] > 16 * np.prod(TEST_CAMERA.size)  # four floats each
