"""Say when 32-bit floats cannot do a scene justice."""

from dataclasses import replace

import numpy as np

from shared.formats.capture import Capture

SAMPLE_COUNT = 1000  # plenty for a median
# The shaders square depths, and a float32 ends near 1e-38 and 1e38.
SIZES = (1e-15, 1e15)


def with_precision_note(capture: Capture) -> Capture:
    splats = capture.splats
    some = slice(None, None, 1 + len(splats) // SAMPLE_COUNT)
    reach = np.median(np.abs(splats.centers[some]).max(axis=1))
    scale = np.median(splats.scales[some].max(axis=1))
    if scale == 0:
        return capture
    if not SIZES[0] <= max(reach, scale) <= SIZES[1]:
        note = (
            f"its coordinates are near {max(reach, scale):.0e}, which 32-bit "
            "floats may fail to draw: rescale the scene"
        )
    elif (step := np.spacing(reach)) > scale:  # as with map coordinates
        note = (
            "it lies so far from the origin that 32-bit floats round "
            f"positions to steps of {step:.2g}: export it nearer"
        )
    else:
        return capture
    return replace(capture, notes=(*capture.notes, note))
