"""The manual's limits, read from the code, and its example's picture."""

import io
import runpy
import sys
import tempfile
from contextlib import chdir, redirect_stdout
from functools import cache
from unittest.mock import patch

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from shared import camera
from shared.app.fitting import command, trainers
from shared.app.options import DEFAULT_SIZE
from shared.arrays import Bytes
from shared.fit import dataset, random_points, score, session
from shared.fit.gpu.recipe import Recipe
from shared.fit.plan import Plan
from shared.formats import (
    cameras,
    capture,
    checks,
    compressed_ply,
    folders,
    gltf,
    gltf_container,
    gzipped,
    ksplat,
    ply,
    ply_container,
    ply_hints,
    precision,
    sog,
    sog_container,
    splat,
    spz,
    streamed_sog,
)
from shared.formats.datasets import colmap, folder, photographs, posing, views
from shared.pictures import MAX_SIDE_PX
from shared.renderers import proof
from shared.renderers.quads.sorter import QUICK_COUNT
from shared.scenes import framing
from tools.cache import ROOT
from tools.figures.style import Translate, new_figure
from viewer import inspector, render, train, view

EXAMPLE = "examples/meshes.py"


def numbers_formats() -> dict[str, str]:
    return {
        "splats": f"{checks.MAX_SPLATS:,}",
        "unpacked": f"{checks.MAX_UNPACKED_BYTES / 2**30:g} GiB",
        "frames": f"{capture.MAX_FRAMES:,}",
        "usual_frames": f"{capture.USUAL_FRAMES}",
        "frame_rate": f"{capture.FRAMES_PER_S}",
        "stride": f"{folders.MAX_STRIDE}",
        "gzip_ratio": f"{gzipped.MAX_RATIO}",
        "gzip_least": f"{gzipped.ALWAYS_ALLOWED_BYTES / 2**20:g} MiB",
        "header": f"{ply_container.MAX_HEADER_BYTES / 2**20:g} MiB",
        "meta": f"{checks.MAX_JSON_BYTES / 2**20:g} MiB",
        "spare_factor": f"{sog_container.SPARE_FACTOR}",
        "spare_pixels": f"{sog_container.SPARE_PIXELS:,}",
        "pixel_bytes": f"{sog_container.BYTES_A_PIXEL}",
        "cameras": f"{cameras.MAX_BYTES / 2**20:g} MiB",
        "largest": f"{cameras.LARGEST:g}",
        "tolerance": f"{cameras.ROTATION_TOLERANCE:g}",
        "side": f"{MAX_SIDE_PX:,}",
        "least_size": f"{precision.SIZES[0]:g}",
        "most_size": f"{precision.SIZES[1]:g}",
        "tilt": f"{ply_hints.LEAST_TILT_DEG}",
        "disc": f"{ply.DISC_THICKNESS:g}",
        "chunk": f"{compressed_ply.CHUNK}",
        "splat_bytes": f"{splat.ROW.itemsize}",
        "spz_version": f"{spz.WRITTEN_VERSION}",
        "spz_color": f"{spz.COLOR_SCALE:g}",
        "palette_row": f"{sog.PALETTE_ROW}",
        "opaque": f"{sog.OPAQUE}",
        "sog_files": f"{streamed_sog.MAX_FILES:,}",
        "sections": f"{ksplat.MAX_SECTIONS:,}",
        "gltf_text": f"{gltf_container.MAX_TEXT_BYTES / 2**20:g} MiB",
        "nodes": f"{gltf_container.MAX_NODES:,}",
        "primitives": f"{gltf.MAX_PRIMITIVES:,}",
        "step": f"{spz.COARSEST_STEP:g}",
        "clipped": f"{spz.MOST_CLIPPED:.0%}",
        "least_scale": f"{spz.LEAST_SCALE:.2g}",
        "most_scale": f"{spz.MOST_SCALE:.0f}",
        "omitted": f"{sog.FIRST_OMITTED}",
    }


def numbers_viewer() -> dict[str, str]:
    return {
        "window": "{}x{}".format(*view.WINDOW_SIZE),
        "picture": "{}x{}".format(*DEFAULT_SIZE),
        "side": f"{MAX_SIDE_PX:,}",
        "webp_side": f"{render.MAX_WEBP_SIDE_PX:,}",
        "near": f"{framing.NEAR:g}",
        "rows": f"{inspector.ROWS_SHOWN}",
        "outline": f"{inspector.OUTLINE_SIGMAS:g}",
        "frames": f"{render.DEFAULT_FRAMES}",
        "max_frames": f"{render.MAX_FRAMES:,}",
        "fps": f"{1000 / render.FRAME_MS:g}",
        "pixels": f"{render.MAX_ANIMATION_PIXELS:,}",
        "good_db": f"{proof.GOOD_DB}",
    }


def numbers_datasets() -> dict[str, str]:
    return {
        "held": f"{dataset.HOLD_OUT_EVERY}",
        "longest": f"{photographs.LONGEST_PX}",
        "gpu_longest": f"{trainers.GPU_LONGEST_PX:,}",
        "fewest_points": f"{folder.FEWEST_POINTS}",
        "memory": f"{folder.MEMORY_SHARE:.0%}",
        "random": f"{random_points.COUNT:,}",
        "views": f"{views.MAX_VIEWS:,}",
        "points": f"{colmap.MAX_POINTS:,}",
        "name": f"{colmap.MAX_NAME_BYTES:,}",
        "line": f"{colmap.MAX_LINE_CHARS:,}",
        "fewest": f"{posing.FEWEST}",
        "most": f"{posing.MOST:,}",
        "copy_px": f"{posing.COPY_PX:,}",
        "all_pairs": f"{posing.ALL_PAIRS}",
        "neighbours": f"{posing.NEIGHBOURS}",
        "enough": f"{posing.ENOUGH:.0%}",
        "megapixels": f"{2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6}",
    }


def numbers_train() -> dict[str, str]:
    return {
        "gpu_steps": f"{Recipe.steps:,}",
        "cpu_steps": f"{Plan.steps:,}",
        "software_steps": f"{trainers.SOFTWARE_STEPS:,}",
        "most_steps": f"{command.MOST_STEPS:,}",
        "gpu_splats": f"{Recipe.max_splats:,}",
        "cpu_splats": f"{Plan.splats:,}",
        "most_cpu_splats": f"{trainers.MOST_CPU_SPLATS:,}",
        "fewest_splats": f"{train.SPLAT_COUNTS[0]}",
        "gpu_px": f"{trainers.GPU_LONGEST_PX:,}",
        "cpu_px": f"{photographs.LONGEST_PX:,}",
        "held": f"{dataset.HOLD_OUT_EVERY}",
        "perfect": f"{score.PERFECT_DB:g}",
        "share": f"{1 / session.CHECKPOINT_GAP:.0%}",
    }


def numbers_api() -> dict[str, str]:
    return {
        "quick": f"{QUICK_COUNT:,}",
        "near": f"{camera.TOY_NEAR:g}",
        "field": f"{camera.FIELD_OF_VIEW_DEG:g}",
    }


@cache
def example_picture() -> Bytes:
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        patch.object(sys, "argv", [EXAMPLE]),
        redirect_stdout(io.StringIO()),
    ):
        runpy.run_path(str(ROOT / EXAMPLE), run_name="__main__")
        with Image.open("meshes.png") as image:
            return np.array(image)


def figure_meshes(t: Translate) -> Figure:
    picture = example_picture()
    height, width, _ = picture.shape
    figure = new_figure(6.5, 6.5 * height / width)
    axes = figure.add_subplot()
    axes.imshow(picture, interpolation="none")
    axes.set_axis_off()
    return figure
