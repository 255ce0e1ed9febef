import importlib
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from shared.gl.context import create_context, is_software
from shared.gl.current import current
from shared.gl.gpu import Gpu
from shared.renderers.choose import RENDERERS, runnable_kinds
from tests.support import require


def pytest_configure(config):
    if not (config.option.markexpr or os.environ.get("SPLAT_WORKSHOP_STRICT")):
        config.option.markexpr = "not exhaustive"


@pytest.fixture
def in_process(tmp_path, monkeypatch, capsys):
    """As `support.command` in `tmp_path`, with no Python to start first."""

    def in_process(module, *words):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [module, *words])
        code = 0
        try:
            importlib.import_module(module).main()
        except SystemExit as end:
            code = end.code
        if isinstance(code, str):  # what Python does with a message
            print(code, file=sys.stderr)
            code = 1
        return subprocess.CompletedProcess(words, code, *capsys.readouterr())

    return in_process


@pytest.fixture(scope="session")
def context():
    ctx = create_context()
    if os.environ.get("SPLAT_WORKSHOP_GPU"):
        assert not is_software(ctx), "these tests were asked to run on a GPU"
    return ctx


@pytest.fixture
def ctx(context):
    """The one context, made current again in case a test made another."""
    with current(context):
        yield context


@pytest.fixture
def gpu(ctx):
    return Gpu(ctx)


@pytest.fixture(scope="session")
def programs(context):
    """One Gpu for tests that edit no shader, so each compiles only once."""
    return Gpu(context)


@pytest.fixture
def keep(ctx):
    """For tests of compute shaders: releases what it is given, afterwards."""
    require("tiles" in runnable_kinds(ctx), "OpenGL 4.3")
    with ExitStack() as made:

        def keep(thing):
            made.callback(thing.release)
            return thing

        yield keep


@pytest.fixture
def renderer_for(ctx, programs):
    """Makes renderers by name, and releases them after the test."""
    with ExitStack() as made:

        def renderer_for(kind, splats):
            kind, _, driver = kind.partition(" for ")
            require(kind in runnable_kinds(ctx), f"an OpenGL that runs {kind}")
            renderer = RENDERERS[kind](programs, splats)
            if driver:
                renderer.draw_pass.software = driver == "software"
            made.callback(renderer.release)
            return renderer

        yield renderer_for


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("SPLAT_WORKSHOP_DATA")
    if folder == "":
        pytest.skip("SPLAT_WORKSHOP_DATA is set empty")
    require(folder and Path(folder).is_dir(), "SPLAT_WORKSHOP_DATA")
    return Path(folder).resolve()


@contextmanager
def virtual_display():
    require(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb, xdotool")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x960x24"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="session")
def display():
    """A virtual X display's name."""
    with virtual_display() as name:
        yield name


@pytest.fixture
def hidpi_display():
    """A display with two pixels to the point."""
    require(shutil.which("xrdb"), "xrdb")
    with virtual_display() as name:
        words = ["xrdb", "-display", name, "-nocpp", "-merge"]
        subprocess.run(words, input=b"Xft.dpi: 192\n", check=True)
        yield name
