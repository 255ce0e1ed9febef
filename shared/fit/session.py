"""A fit under way: its progress, its files and its final score."""

import math
import os
import sys
import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from shared.fit.checkpoint import Checkpoint, checkpoint_path, fingerprint
from shared.fit.fits import Fit
from shared.fit.score import Score, score
from shared.formats.ply import write_ply
from shared.system.errors import WorkshopError
from shared.system.progress import progress_bar
from shared.system.rescue import Destination
from shared.system.signals import undisturbed

SLICE_S = 0.25  # of training, between two looks at the loss and at Ctrl-C
# A power cut, or a driver that crashes, gives no time to save. So save this
# often, but train this many times as long as the last save took.
CHECKPOINT_S, CHECKPOINT_GAP = 60.0, 50


class Session:
    """Runs a fit a little at a time, so that a window can share it."""

    def __init__(
        self,
        fit: Fit,
        save: Destination | None,
        settings: dict[str, Any] | None = None,
        resumed: Checkpoint | None = None,
    ) -> None:
        """With `settings`, an unfinished fit leaves a checkpoint."""
        self.fit, self.dataset, self.steps = fit, fit.dataset, fit.steps
        self.destination, self.settings = save, settings
        self.losses = list(resumed.losses) if resumed else []
        self.score: Score | None = None  # held out
        self.done = self._mid_step = False
        self._slice_s = self.seconds = 0.0
        self._train()
        # That first step compiled the shaders, so its time does not count.
        self.seconds = resumed.seconds if resumed else 0.0
        self._first_step = self.step
        self._work = self._train_and_score()

    @property
    def step(self) -> int:
        return len(self.losses)

    @property
    def caption(self) -> str:
        step = f"step {self.step:,} of {self.steps:,}"
        held_out = f", held out {self.score.psnr:.1f} dB" if self.score else ""
        return f"{step}, {len(self.fit):,} splats{held_out}"

    def results(self) -> dict[str, Any]:
        return {
            "psnr": round(self.score.psnr, 3) if self.score else None,
            "ssim": round(self.score.ssim, 5) if self.score else None,
            "splats": len(self.fit),
            "steps": self.step,
            "seconds": round(self.seconds, 3),
        }

    def advance(self, seconds: float = math.inf) -> None:
        """Work for about this long, or until the end."""
        self._slice_s = min(seconds, SLICE_S)
        # The GPU may end its slice a little early. Do not start another.
        deadline = time.monotonic() + seconds - self._slice_s / 4
        for _ in self._work:
            if time.monotonic() > deadline:
                break

    def close(self) -> None:
        """Stop wherever the fit is, and save it if that is still to do."""
        with undisturbed():
            # A run that failed to start must not replace an older fit.
            if self.step > self._first_step:
                self._save()  # first, since the terminal may be gone
            self._work.close()
            self.fit.release()
        if self.step < self.steps:
            with suppress(OSError):
                print(f"Stopped at {self.caption}")

    def _train(self) -> None:
        start = time.perf_counter()
        # Ctrl-C waits for the step's end only if a checkpoint will follow.
        # Otherwise it must not wait: a learner's code might never return.
        with undisturbed() if self.settings else nullcontext():
            self._mid_step = True
            self.losses += self.fit.advance(self._slice_s)
            self._mid_step = False
            self.seconds += time.perf_counter() - start

    def _save(self) -> None:
        if (destination := self.destination) and not destination.written:
            with undisturbed():
                destination.save(self._write)
                self._checkpoint(destination.written or destination.path)

    def _write(self, path: Path) -> None:
        splats = replace(self.fit.splats(), origin=self.dataset.origin)
        write_ply(splats, path, self.dataset.up)

    def _checkpoint(self, ply: Path) -> None:
        """Keep one beside `ply` for as long as there are steps to take."""
        if not self.settings or self._mid_step:
            return
        path = checkpoint_path(ply)
        try:
            if self.step == self.steps:
                path.unlink(missing_ok=True)
                return
            progress = self.seconds, self.losses, self.fit.saved()
            photographs = fingerprint(self.dataset)
            Checkpoint(self.settings, photographs, *progress).write(path)
        except (WorkshopError, OSError, MemoryError) as error:
            with suppress(OSError):
                print(f"Note: the checkpoint failed: {error}", file=sys.stderr)

    def _train_and_score(self) -> Generator[None]:
        due = time.monotonic() + CHECKPOINT_S
        with progress_bar("Fitting", self.steps, "steps") as bar:
            bar.n = bar.last_print_n = bar.initial = self.step
            while self.step < self.steps:
                self._train()
                news = f"loss {self.losses[-1]:.3f}, {len(self.fit):,} splats"
                bar.set_postfix_str(news, refresh=False)
                bar.update(self.step - bar.n)
                if self.destination and (start := time.monotonic()) >= due:
                    self.destination.checkpoint(self._write)
                    self._checkpoint(self.destination.path)
                    took = time.monotonic() - start
                    due = start + max(CHECKPOINT_S, CHECKPOINT_GAP * took)
                yield
        self._save()
        print(
            f"Fitted {len(self.fit):,} splats in {self.steps:,} steps "
            f"and {self.seconds:.1f} s"
        )
        if self.dataset.held_out:
            yield from self._score()
        self.done = True

    def _score(self) -> Generator[None]:
        held_out, ground = self.dataset.held_out, self.dataset.background
        pool, waiting = ThreadPoolExecutor(os.cpu_count()), []
        try:
            with progress_bar("Scoring", len(held_out), "photographs") as bar:
                for photo in held_out:
                    picture = self.fit.picture(photo.camera, ground)
                    waiting.append(pool.submit(score, picture, photo, ground))
                    bar.update(sum(job.done() for job in waiting) - bar.n)
                    yield
                for job in waiting:
                    job.result()
                    bar.update(sum(job.done() for job in waiting) - bar.n)
                    yield
        finally:
            pool.shutdown(cancel_futures=True)
        scores = [job.result() for job in waiting]
        self.score = Score(*np.mean(scores, axis=0).tolist())
        print(
            f"Held-out PSNR: {self.score.psnr:.2f} dB, SSIM: "
            f"{self.score.ssim:.3f}, the means of {len(scores)} of the "
            f"{len(self.dataset.photos)} photographs"
        )
