"""m01's lab: two blobs, and the sum that makes one pixel's colour."""

from milestones import m01
from shared.app.options import DEFAULT_SIZE
from shared.scenes.toy import BLUE, ORANGE
from tools.labs.parts import Group, Lab, Readout, Scene, Slider, Switch, Words

WIDTH, HEIGHT = DEFAULT_SIZE


def blob(i: int, title: Words) -> Group:
    sigma, tint = m01.SIGMAS[i] * HEIGHT, m01.COLORS[i]
    opacity = m01.OPACITIES[i]
    return Group(
        title,
        [
            Slider(
                f"sigma_{i}",
                ("σ (px)", "σ（像素）"),
                sigma,
                5,
                120,
                0.1,
                tint=tint,
            ),
            Slider(
                f"opacity_{i}",
                ("Opacity", "不透明度"),
                opacity,
                0,
                1,
                0.01,
                tint=tint,
            ),
        ],
    )


LAB = Lab(
    picture=(
        "An orange and a blue blob that overlap.",
        "相互重叠的橙色和蓝色光斑。",
    ),
    hint=(
        "Drag the ring to choose a pixel, then swap the order.",
        "拖动圆环选择一个像素，再交换绘制顺序。",
    ),
    scene=Scene(
        m01.draw,
        {
            "center_px": (WIDTH / 2, HEIGHT / 2) + m01.CENTERS * HEIGHT,
            "color": m01.COLORS,
        },
    ),
    groups=[
        blob(0, ("Orange blob", "橙色光斑")),
        blob(1, ("Blue blob", "蓝色光斑")),
        Group(
            ("Pixel, from the bottom left", "像素（从左下角数起）"),
            [
                Slider("x", ("x", "x"), WIDTH // 2, 0, WIDTH - 1, 1),
                Slider("y", ("y", "y"), HEIGHT // 2, 0, HEIGHT - 1, 1),
            ],
        ),
        Group(
            ("Drawing", "绘制"),
            [
                Switch("swap", ("Swap the order", "交换顺序")),
                Switch("quads", ("Show the quads", "显示四边形")),
            ],
        ),
    ],
    readouts=[
        Readout(
            "distance",
            ("Distance in σ: orange, blue", "以 σ 计的距离：橙、蓝"),
            (1, 2),
        ),
        Readout(
            "gaussian",
            ("Gaussian: orange, blue", "高斯函数值：橙、蓝"),
            (1, 2),
            3,
        ),
        Readout(
            "orange",
            ("Orange layer: r, g, b, α", "橙色图层：r、g、b、α"),
            (1, 4),
            3,
            ORANGE,
        ),
        Readout(
            "blue",
            ("Blue layer: r, g, b, α", "蓝色图层：r、g、b、α"),
            (1, 4),
            3,
            BLUE,
        ),
        Readout(
            "pixel",
            ("Blended pixel: r, g, b, α", "混合后的像素：r、g、b、α"),
            (1, 4),
            3,
        ),
    ],
)
