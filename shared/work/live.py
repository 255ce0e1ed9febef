"""`--work`: show what a child process paints with the learner's code."""

import sys
import time
from pathlib import Path

import numpy as np

from shared.app.frame import Draw, Frame
from shared.arrays import Color
from shared.pictures import to_bytes
from shared.system.errors import WorkshopError
from shared.system.language import Text, locale_language
from shared.work.child import PATIENCE_S, Child
from shared.work.errors import StuckError, WorkError
from shared.work.finished import gather, require_work
from shared.work.layout import earlier_folders, python_file, saves
from shared.work.painter import Painting, paint

# The learner's code may be this many times slower than the course's.
SLOWNESS = 4
WAIT_S = 0.2  # for the child, before the window looks at its events again
STOPPED = "Your code stopped: the terminal says why. Mend it and save."
KEPT = Text(
    "Kept the last good picture. Save to try again.",
    "已保留上一张正常的画面。保存后会重试。",
)
HUGE = Text(
    "Or are the splats so large that each one fills the picture?",
    "或者，是不是每个高斯点都大到铺满了画面？",
)


class LiveWork:
    """A `draw` that follows a folder of work, and outlives its mistakes."""

    def __init__(self, folder: Path, course: Draw, background: Color) -> None:
        self.language = locale_language()
        require_work(folder, self.language)
        self.folder, self.course, self.background = folder, course, background
        self.saved = self.saves()
        self.work = gather(folder)
        self.child = Child()
        self.painting = Painting(to_bytes(np.array([[background]])))
        self.patience_s: float | None = None
        self.asked: object = None  # the view that the child was last given
        self.busy = self.stopped = False

    def saves(self) -> list[dict[Path, int | None]]:
        """For this milestone's folder, and then for each earlier one."""
        return list(map(saves, [self.folder, *earlier_folders(self.folder)]))

    def changed(self) -> bool:
        """Start afresh if anything has been saved, and say whether so."""
        saved = self.saves()
        if saved == self.saved:
            return False
        if saved[1:] != self.saved[1:]:
            self.work = gather(self.folder)
        self.saved = saved
        self.close()
        self.asked = None
        self.busy = self.stopped = False
        self.tell(Text(f"Reloading {self.folder}", f"重新载入 {self.folder}"))
        return True

    def close(self) -> None:
        self.child.close()

    def draw(self, frame: Frame) -> str | None:
        camera = frame.camera
        matrix = camera.view_projection.tobytes()
        view = (matrix, camera.size, +frame.presses, frame.time)
        if view != self.asked and not (self.busy or self.stopped):
            self.asked, self.busy = view, True
            self.ask(frame)
        if self.busy and self.child.ready(WAIT_S if frame.again else None):
            self.busy = False
            self.collect(final=frame.again is None)
        behind = self.busy or view != self.asked
        frame.settle(self.stopped or not behind)

        frame.gpu.draw_array(self.painting.picture)
        return STOPPED if self.stopped else self.painting.caption

    def ask(self, frame: Frame) -> None:
        if self.patience_s is None:
            # A large capture is slow in anyone's hands: see how slow.
            loading_s, start = time.process_time(), time.monotonic()
            self.course(frame)
            frame.gpu.ctx.finish()
            course_s = loading_s + time.monotonic() - start
            self.patience_s = PATIENCE_S + SLOWNESS * course_s
        view = (frame.camera, frame.presses, self.background, frame.time)
        self.child.send(self.patience_s, paint, self.work, *view)

    def collect(self, *, final: bool) -> None:
        path = python_file(self.folder)
        earlier = map(python_file, earlier_folders(self.folder))
        try:
            painting = self.child.receive(path, *earlier)
        except WorkError as error:
            message = error.say(self.language)
            if isinstance(error, StuckError) and error.place == str(path):
                # No line of their Python was running, so a shader was.
                texts = (t.say(self.language) for t in (error.text, HUGE))
                message = f"{self.folder / 'lib'}: {' '.join(texts)}"
            if final:
                raise WorkshopError(message) from None
            self.stopped = True
            print(message, KEPT.say(self.language), sep="\n", file=sys.stderr)
            return
        for note in painting.notes:
            if note not in self.painting.notes:
                self.tell(note)
        self.painting = painting

    def tell(self, text: Text) -> None:
        print(text.say(self.language))
