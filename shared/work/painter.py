"""The child's side of `--work`: run the milestone on the learner's code.

The script runs again from its first line, so the learner's functions also
take part in whatever it does before it draws, such as reading a file.
"""

import io
import runpy
import sys
from collections import Counter
from contextlib import ExitStack, redirect_stderr
from dataclasses import dataclass
from functools import cache

from shared.app.capture import report
from shared.app.frame import Draw, Frame
from shared.arrays import Bytes, Color
from shared.camera import Camera
from shared.gl.context import create_context
from shared.gl.gpu import Gpu
from shared.gl.target import Target
from shared.system.errors import WorkshopError
from shared.system.language import Text
from shared.work import python
from shared.work.errors import WorkError, as_work_errors
from shared.work.finished import Work
from shared.work.layout import python_file, work_option
from shared.work.stand_ins import StandIns


@dataclass(frozen=True, eq=False)
class Painting:
    picture: Bytes
    caption: str | None = None
    notes: tuple[Text, ...] = ()  # whose functions drew it


class Painter:
    def __init__(self, work: Work) -> None:
        self.stand_ins = StandIns(work)
        self.clash: tuple[Text, ...] = ()  # a note, if their files clash
        self.installed = ExitStack()  # never closed: a save ends this process
        self.installed.enter_context(self.stand_ins.installed())
        runs = dict.fromkeys(python.course_functions("run"), self.keep)
        # The parent has already said what the capture is, and whose.
        quiet = python.substituted({**runs, report: lambda _: None})
        with quiet, redirect_stderr(io.StringIO()):
            runpy.run_path(sys.argv[0], run_name="__main__")
        self.gpu = Gpu(create_context(), self.stand_ins.folders())

    def keep(self, _options: object, draw: Draw, *_rest: object) -> None:
        """In place of `run`, since the window is the parent's."""
        self.draw = draw

    def paint(
        self,
        camera: Camera,
        presses: Counter[str],
        background: Color,
        time: float,
    ) -> Painting:
        target = Target(self.gpu.ctx, camera.size)
        target.start(background)
        try:
            caption = self.draw(Frame(self.gpu, camera, presses, time=time))
            notes = self.clash + self.stand_ins.notes()
            return Painting(target.read(), caption, notes)
        except WorkshopError as error:
            # Files that pass alone may clash, as by two helpers of one name.
            alone = self.stand_ins.folders(earlier=False)
            if self.gpu.folders == alone:
                raise
            self.gpu = Gpu(self.gpu.ctx, alone)
            text = Text(
                "Your earlier GLSL does not compile here, so the course's "
                f"is used. {error}",
                f"你之前的 GLSL 在这里无法编译，暂用课程的实现。{error}",
            )
            self.clash = (text,)
            return self.paint(camera, presses, background, time)
        finally:
            target.release()


painter_for = cache(Painter)


def paint(
    work: Work,
    camera: Camera,
    presses: Counter[str],
    background: Color,
    time: float,
) -> Painting:
    folder = work.folder
    try:
        with as_work_errors(folder):  # a compiler's log has its own places
            return painter_for(work).paint(camera, presses, background, time)
    except WorkError:
        raise
    except (Exception, SystemExit) as error:
        check = f"python -m exercises check {folder.name}{work_option(folder)}"
        text = Text(
            f"the milestone cannot use these results ({error}). Try: {check}",
            f"里程碑无法使用这些结果（{error}）。试试：{check}",
        )
        raise WorkError(str(python_file(folder)), text) from None
