"""The course, one idea a module: `python -m milestones.m01`."""

from pathlib import Path

import shared.system.one_thread  # noqa: F401

# A milestone exists once its script does. Whatever lists them asks here.
NAMES = sorted(path.stem for path in Path(__file__).parent.glob("m??.py"))
