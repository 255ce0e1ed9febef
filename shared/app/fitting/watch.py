"""Show a fit as it goes: the dashboard, or the splats from any side."""

import math
import time

import numpy as np

from shared.app.frame import Frame, Key, switch
from shared.app.panels import snapshot
from shared.app.stage import Stage
from shared.arrays import Bytes, Color, Size
from shared.camera import Camera
from shared.fit.dashboard import dashboard
from shared.fit.dataset import Dataset, Photo
from shared.fit.fits import GpuFit
from shared.fit.score import wanted_picture
from shared.fit.session import Session
from shared.gl.context import is_software
from shared.gl.native import current_binding
from shared.renderers.quads.renderer import QuadRenderer
from shared.scenes.framing import opening_orbit

ALONE = switch("V", "show the splats alone, or the dashboard")
DASHBOARD = ALONE.starting_at(value=True)  # the same key, the other way round
# How long to train between two frames.
MOVING_S = 0.03  # while the view is changing
RESTING_S = 0.25, 0.75  # the least and the most, while it is at rest
SETTLE_S = 1.0  # a view that has not changed for this long is at rest
# A picture, or a frame, stays up this many times as long as it took, so that
# a slow graphics driver does not eat the fit's time.
SHOW_FOR = 20


def nearest_photo(dataset: Dataset, camera: Camera) -> Photo:
    """The training photograph that is most like this view."""

    def gap(photo: Photo) -> float:
        moved = (photo.camera.position - camera.position) / dataset.distance
        turned = photo.camera.rotation[:, 2] - camera.rotation[:, 2]
        return float(moved @ moved + turned @ turned)

    return min(dataset.training, key=gap)


class Watch:
    def __init__(
        self, session: Session, background: Color, key: Key[bool] = ALONE
    ) -> None:
        self.session, self.background, self.key = session, background, key
        self.view: object = None  # what `picture` shows
        self.picture: Bytes = np.zeros((1, 1, 3), np.uint8)
        self.due = self.moved = self.drawn = -math.inf

    def stage(self, name: str, size: Size) -> Stage:
        """For a window, starting at the first training photograph's camera."""
        dataset = self.session.dataset
        orbit = opening_orbit(self.session.fit.splats(), dataset.up, size)
        orbit = orbit.through(dataset.training[0].camera)
        if binding := current_binding():
            binding.unbind()  # a window's GLX cannot take over from EGL
        return Stage(name, self.draw, [self.key], orbit, self.background)

    def sheet(self, camera: Camera, frame: Frame | None = None) -> Bytes:
        """The dashboard. With no `frame`, m11's needs no OpenGL."""
        session = self.session
        photo = nearest_photo(session.dataset, camera)
        ground = session.dataset.background
        current = self.take(frame, photo.camera, ground)
        wanted = wanted_picture(current, photo, ground)
        progress = session.losses, session.steps
        return dashboard(
            wanted, current, *progress, camera.size, self.background
        )

    def take(
        self, frame: Frame | None, camera: Camera, ground: Color
    ) -> Bytes:
        fit = self.session.fit
        on_gpu = isinstance(fit, GpuFit) and not is_software(fit.ctx)
        if frame is None or on_gpu:
            return fit.picture(camera, ground)
        renderer = QuadRenderer(frame.gpu, fit.splats())  # the CPU's fastest
        with snapshot(frame, camera.size) as target:
            target.start(ground)
            renderer.draw(camera, target.framebuffer)
            renderer.release()
            return target.read()

    def draw(self, frame: Frame) -> str:
        session, camera = self.session, frame.camera
        alone = frame.setting(self.key)
        view = alone, camera.view.tobytes(), camera.size
        now = time.monotonic()
        if changed := view != self.view:
            self.view, self.moved = view, now
        rest_s = float(np.clip(SHOW_FOR * (now - self.drawn), *RESTING_S))
        slice_s = rest_s if now > self.moved + SETTLE_S else MOVING_S
        session.advance(slice_s if frame.again else math.inf)
        frame.settle(session.done)
        start = time.monotonic()
        if changed or session.done or start > self.due:
            self.picture = (
                self.take(frame, camera, self.background)
                if alone
                else self.sheet(camera, frame)
            )
            self.due = start + SHOW_FOR * (time.monotonic() - start)
        self.drawn = time.monotonic()
        frame.gpu.draw_array(self.picture)
        return session.caption
