"""Small files under the names that the pages give to a reader's own."""

import json

from shared.formats.ply import write_ply
from tests.formats.files import splatv
from tests.formats.test_cameras import ENTRY
from tests.support import random_splats
from tools import own


def write_stand_ins(folder):
    """scene.ply, a clip, a trainer's output, and their own renderer."""
    splats = random_splats(0, 20, harmonics=3)
    output = folder / "output"
    write_ply(splats, folder / "scene.ply")
    write_ply(splats, output / "point_cloud/iteration_7/point_cloud.ply")
    (folder / "clip.splatv").write_bytes(splatv())
    cameras = [ENTRY | {"img_name": f"IMG_000{n}"} for n in (1, 2)]
    (output / "cameras.json").write_text(json.dumps(cameras), encoding="utf-8")
    (folder / "my_work").mkdir(exist_ok=True)
    program = own.program(own.STEPS[-1])
    (folder / "my_work/own.py").write_text(program, encoding="utf-8")
