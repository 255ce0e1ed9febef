"""A second process, where a learner's code can hang or crash harmlessly."""

import faulthandler
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np

from shared.system.language import Text
from shared.work.errors import StuckError, WorkError

T = TypeVar("T")

# An exercise takes milliseconds. The rest is for a slow, busy laptop.
PATIENCE_S = 5.0
GRACE_S = 0.5  # between the two timers that stop a call


class Child:
    """Runs one call at a time. It starts on demand, and again if it dies."""

    def __init__(self) -> None:
        self._process: Any = None

    def call(
        self,
        suspect: Path,
        patience_s: float,
        function: Callable[..., T],
        *arguments: Any,
    ) -> T:
        """`function(*arguments)`. If it never ends, `suspect` is blamed."""
        self.send(patience_s, function, *arguments)
        return self.receive(suspect)

    def send(
        self, patience_s: float, function: Callable[..., Any], *arguments: Any
    ) -> None:
        if self._process is None:
            self._start()
        self._patience_s = patience_s
        self._pipe.send((patience_s, function, arguments))

    def ready(self, wait_s: float | None) -> bool:
        """Wait for the answer, and say whether `receive` can have it."""
        try:
            return self._pipe.poll(wait_s)
        except OSError:  # how Windows says that the child has died
            return True

    def receive(self, *suspects: Path) -> Any:
        try:
            answer = self._pipe.recv()
        except (EOFError, OSError):
            error = self._cause_of_death(suspects)
            self.close()
            raise error from None
        if isinstance(answer, WorkError):
            raise answer
        return answer

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._process = None
            self._pipe.close()
            self._scratch.cleanup()

    def _start(self) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name) / "stack.txt"
        self._log.touch()
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        process = spawn.Process(
            target=_serve, args=(theirs, self._log), daemon=True
        )
        process.start()
        theirs.close()
        self._process = process

    def _cause_of_death(self, suspects: Sequence[Path]) -> WorkError:
        """Blames the innermost line of any suspect, or else the first."""
        stack = self._log.read_bytes()
        paths = {
            str(p).encode("ascii", "backslashreplace"): p for p in suspects
        }
        lines = re.findall(rb'File "(.*)", line (\d+)', stack)
        places = (f"{paths[f]}:{int(n)}" for f, n in lines if f in paths)
        place = next(places, str(suspects[0]))
        if not stack.startswith(b"Timeout"):
            text = Text("the code crashed its process", "代码使进程崩溃了")
            return WorkError(place, text)
        seconds = f"{self._patience_s:.0f}"
        text = Text(
            f"stopped after {seconds} s. Is there an endless loop?",
            f"运行 {seconds} 秒仍未结束，已中止。是不是有死循环？",
        )
        return StuckError(place, text)


def _serve(pipe: Any, log: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's
    np.seterr(all="ignore")  # a NaN shows in the results
    with (
        log.open("wb", buffering=0) as stream,
        suppress(EOFError, ConnectionError),
    ):
        faulthandler.enable(stream)
        while True:
            patience_s, function, arguments = pipe.recv()
            with _ending_after(patience_s, stream):
                try:
                    answer = function(*arguments)
                except WorkError as error:
                    answer = error
            sys.stdout.flush()
            pipe.send(answer)


@contextmanager
def _ending_after(seconds: float, log: BinaryIO) -> Iterator[None]:
    """End the process if the block takes longer, and log where it was."""

    def end() -> None:
        log.write(b"Timeout\n")
        faulthandler.dump_traceback(log)
        os._exit(1)

    # Python's timer pauses the stuck code, so it always finds the line. But it
    # cannot run while NumPy or a graphics driver holds Python's lock.
    timer = threading.Timer(seconds, end)
    timer.start()
    # This one can. It would often miss the line of code that is still running.
    faulthandler.dump_traceback_later(seconds + GRACE_S, file=log, exit=True)
    try:
        yield
    finally:
        timer.cancel()
        faulthandler.cancel_dump_traceback_later()
