"""Say what a file holds."""

import argparse
import json
from pathlib import Path
from typing import Any

from shared.app.options import Options
from shared.formats import read_capture
from shared.formats.capture import Capture, nearest_axis


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print JSON")


def describe(capture: Capture) -> dict[str, Any]:
    splats = capture.splats
    return {
        "format": capture.format,
        "count": len(splats),
        "degree": splats.degree,
        "bounds": {
            "min": [float(axis.min()) for axis in splats.centers.T],
            "max": [float(axis.max()) for axis in splats.centers.T],
        },
        "up": nearest_axis(capture.up),
        "antialiased": splats.antialiased,
        "cameras": len(capture.cameras),
        "dropped": capture.dropped,
        "notes": list(capture.notes),
    }


def run(options: Options) -> None:
    facts = describe(read_capture(options.file))
    if options.json:
        print(json.dumps(facts, indent=2))
        return
    low, high = (
        ", ".join(f"{value:.4g}" for value in corner)
        for corner in facts["bounds"].values()
    )
    lines = [
        ("Format", facts["format"]),
        ("Splats", f"{facts['count']:,}"),
        ("SH degree", facts["degree"]),
        ("Bounds", f"({low}) to ({high})"),
        ("Up", facts["up"]),
        ("Antialiased", "yes" if facts["antialiased"] else "no"),
        ("Cameras", facts["cameras"]),
        ("Dropped", f"{facts['dropped']:,} that are NaN, infinite or 0"),
        *(("Note", note) for note in facts["notes"]),
    ]
    for label, value in lines:
        print(f"{label:<12} {value}")
