"""Report the OpenGL driver, what runs on it and how to mend what does not."""

import argparse
import json
import math
import platform
import subprocess
import sys
from typing import Any

from shared.app.options import Options
from shared.gl.context import ADVICE
from shared.renderers.choose import RENDERERS
from shared.renderers.proof import GOOD_DB

PATIENCE_S = 60
WINDOW_ADVICE = (
    "Run from a desktop session (X11 or XWayland on Linux, where libgl1 is "
    "needed too). `render` and the milestones' --out need no window."
)


def add_options(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def ask(question: str) -> dict[str, Any]:
    """Run one probe in its own process, which a bad driver may kill."""
    words = [sys.executable, "-m", "viewer.probe", question]
    try:
        result = subprocess.run(words, capture_output=True, timeout=PATIENCE_S)
    except subprocess.TimeoutExpired:
        return {"error": f"the driver gave no answer in {PATIENCE_S} s"}
    if result.returncode != 0:
        cause = f"the driver crashed (exit code {result.returncode})"
        said = result.stderr.decode(errors="replace").splitlines()[-1:]
        return {"error": "\n".join([f"{cause}.", *said, ADVICE])}
    return json.loads(result.stdout.splitlines()[-1])


def say(label: str, text: str) -> None:
    print(f"{label:<10}" + text.replace("\n", "\n" + " " * 10))


def run(options: Options) -> None:
    say("System", f"{platform.platform()}, Python {platform.python_version()}")
    driver = ask("driver")
    if "error" in driver:
        say("OpenGL", driver["error"])
        say("Runs", "info, convert, and whatever uses NumPy alone")
        sys.exit(1)
    say("OpenGL", f"{driver['version']}\n{driver['renderer']}")
    if driver["software"]:
        say("", "The CPU is drawing: all works, but slowly. If this machine")
        say("", "has a GPU, install its driver.")

    healthy = True
    for kind in RENDERERS:
        answer = ask(kind)
        if "error" in answer:
            verdict = f"does not run: {answer['error']}"
            healthy &= kind != driver["auto"]
        elif answer["psnr"] < GOOD_DB:
            verdict = f"draws wrongly ({answer['psnr']:.0f} dB).\n{ADVICE}"
            healthy = False
        elif math.isinf(answer["psnr"]):
            verdict = "works (the same picture as NumPy's)"
        else:
            verdict = f"works ({answer['psnr']:.0f} dB against NumPy)"
        say(kind.capitalize(), verdict)
    say("Auto", f"picks {driver['auto']}")

    error = ask("window").get("error")
    say("Window", f"none: {error}\n{WINDOW_ADVICE}" if error else "works")
    sys.exit(0 if healthy else 1)
