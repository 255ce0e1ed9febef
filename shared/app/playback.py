"""Where a clip has got to, and the timeline that shows it."""

from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from shared.formats.capture import FRAMES_PER_S, Capture

# In points: a HiDPI screen gets more pixels for each.
HEIGHT, BUTTON_WIDTH, LABEL_WIDTH, FONT = 26, 34, 56, 12
BACKDROP, TRACK, PLAYED = (16, 18, 24, 220), (90, 96, 110), (70, 140, 230)


@dataclass
class Playback:
    frame_count: int
    place: float = 0.0  # as `time`, but it may be a little past either end
    playing: bool = True
    # A sequence shows each of its frames, however slow the disk is.
    whole_frames: bool = False

    @property
    def time(self) -> float:
        last = self.frame_count - 1
        time = min(max(self.place, 0.0), 1.0)
        return round(time * last) / last if self.whole_frames else time

    def play(self, seconds: float) -> None:
        """Go on for so long. After the last frame, it starts again."""
        frames, last = seconds * FRAMES_PER_S, self.frame_count - 1
        if self.whole_frames:
            frames = min(frames, 1)
        early = 0.5 if self.whole_frames else 0  # `time` rounds to the nearest
        frame = (self.place * last + frames + early) % self.frame_count - early
        self.place = frame / last

    def seek(self, time: float) -> None:
        self.place, self.playing = min(max(time, 0.0), 1.0), False

    def step(self, frames: float) -> None:
        self.seek(self.place + frames / (self.frame_count - 1))


def playback_of(capture: Capture, time: float | None) -> Playback | None:
    """It plays, unless the user has asked for one moment."""
    if not capture.moves:
        return None
    sequence = capture.read_frame is not None
    return Playback(capture.frame_count, time or 0.0, time is None, sequence)


def time_under(x: float, width: float) -> float:
    """The moment that a timeline `width` points wide has at `x`."""
    return (x - BUTTON_WIDTH) / max(width - BUTTON_WIDTH - LABEL_WIDTH, 1)


def paint_timeline(
    playback: Playback, width_px: int, ratio: float
) -> Image.Image:
    image = Image.new("RGBA", (width_px, round(HEIGHT * ratio)), BACKDROP)
    pen = ImageDraw.Draw(image)

    def px(*points: float) -> list[float]:
        return [ratio * each for each in points]

    if playback.playing:  # the button shows what a click will do
        for left in (11, 18):
            pen.rectangle(px(left, 7, left + 3, 19), "white")
    else:
        pen.polygon(px(11, 7, 11, 19, 22, 13), "white")
    end = max(width_px / ratio - LABEL_WIDTH, BUTTON_WIDTH)
    now = BUTTON_WIDTH + playback.time * (end - BUTTON_WIDTH)
    pen.rectangle(px(BUTTON_WIDTH, 12, end, 14), TRACK)
    pen.rectangle(px(BUTTON_WIDTH, 12, now, 14), PLAYED)
    pen.ellipse(px(now - 5, 8, now + 5, 18), "white")
    x, y = px(end + 12, 13)
    font = ImageFont.load_default(FONT * ratio)
    pen.text((x, y), f"{playback.time:.3f}", "white", font, "lm")
    return image
