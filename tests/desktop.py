"""Drive a real window on a virtual display, as a user's hands would."""

import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab

from tests.support import environment, read_png

PATIENCE_S = 30


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


class App:
    def __init__(self, process, display, folder):
        self.process, self.display, self.folder = process, display, folder
        self.wait_for_text("Escape")
        search = ("search", "--onlyvisible", "--name", ".")
        self.id = wait_for(lambda: self.xdotool(*search), "a window")[-1]
        self.xdotool("windowmove", self.id, 0, 0, "mousemove", 50, 50)
        self.xdotool("windowfocus", "--sync", self.id)

    @property
    def output(self):
        return (self.folder / "output.txt").read_text(encoding="utf-8")

    def wait_for_text(self, text, times=1):
        def printed():
            ended = self.process.poll() is not None
            found = self.output.count(text) >= times
            assert found or not ended, self.output
            return found

        wait_for(printed, repr(text))

    def xdotool(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env=environment(DISPLAY=self.display),
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        ).stdout.split()

    def press(self, *keys):
        self.xdotool("key", *keys)

    def drag(self, start, end, button=1):
        self.xdotool("mousemove", *start, "mousedown", button)
        self.xdotool("mousemove", *end, "mouseup", button)

    def screenshot(self):
        """The picture that the P key saves."""
        before = self.output.count("Wrote ")
        self.press("p")
        self.wait_for_text("Wrote ", before + 1)
        return read_png(self.output.split("Wrote ")[-1].splitlines()[0])

    def screen(self, size):
        """What is really on the display."""
        return np.array(ImageGrab.grab((0, 0, *size), xdisplay=self.display))


@contextmanager
def running(display, folder, module, *words, **env):
    with (
        (folder / "output.txt").open("w") as output,
        subprocess.Popen(
            [sys.executable, "-m", module, *map(str, words)],
            cwd=folder,
            env=environment(DISPLAY=display, **env),
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            app = App(process, display, folder)
            yield app
            app.press("Escape")
            assert process.wait(PATIENCE_S) == 0, app.output
            assert "Traceback" not in app.output
        finally:
            process.kill()
