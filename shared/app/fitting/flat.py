"""m11's `--flat`: watch some splats fit one picture of the island."""

from itertools import islice

from shared.app.frame import Frame
from shared.app.options import Options
from shared.app.run import run
from shared.arrays import Bytes
from shared.fit.built_in import photograph
from shared.fit.cpu.flat import SPLATS, fit_flat
from shared.fit.cpu.picture import whole_picture
from shared.fit.dashboard import dashboard
from shared.pictures import psnr
from shared.scenes.framing import opening_orbit
from shared.scenes.samples import read_island
from shared.screen import Ellipses
from shared.system.errors import WorkshopError

SIZE, STEPS = (128, 96), 150


def flat_target() -> Bytes:
    island = read_island()
    camera = opening_orbit(island.splats, island.up, SIZE).camera(SIZE)
    return photograph(island.splats, camera)


def run_flat(options: Options) -> None:
    if options.photos or options.save:
        raise WorkshopError(
            "--flat fits one built-in picture, with splats that have no "
            "depth: it takes neither --photos nor --save"
        )
    target, steps = flat_target(), options.steps or STEPS
    training = fit_flat(target, steps, options.seed)
    losses: list[float] = []
    latest: list[Ellipses] = []

    def draw(frame: Frame) -> str:
        # `--work` draws a single frame, so that frame must hold the whole fit.
        watching = frame.again and not options.work
        for ellipses, loss in islice(training, 1 if watching else None):
            latest[:] = [ellipses]
            losses.append(loss)
        frame.settle(len(losses) == steps)
        current = whole_picture(latest[0], SIZE)
        layout = frame.camera.size, options.background
        sheet = dashboard(target, current, losses, steps, *layout)
        frame.gpu.draw_array(sheet)
        return (
            f"step {len(losses):,} of {steps:,}, {SPLATS} splats, "
            f"{psnr(current, target):.1f} dB"
        )

    run(options, draw, ())
