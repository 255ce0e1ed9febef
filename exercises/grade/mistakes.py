"""The known mistakes, as changes to a step.

A mistake that is made in several ways has several `Steps`. Where two
mistakes explain a program's pictures equally well, the earlier is named.
Their words are in texts/grade_mistakes.toml.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from exercises.grade.scene import Columns, Entry
from exercises.grade.steps import NEAR, Steps, Unary, by_channel, project_axes
from shared import activation
from shared.antialias import antialias_factor
from shared.arrays import Floats, unit
from shared.blending import MAX_ALPHA, gaussian, over, premultiply, splat_alpha
from shared.camera import FIELD_OF_VIEW_DEG, Camera, focal_length
from shared.covariance import BLUR_VARIANCE, screen_covariance, to_conic
from shared.ellipse import eigenvalues, ellipse_axes
from shared.extent import MAX_NDC, clamp_center
from shared.formats.cameras import FLIP, camera_from
from shared.harmonics import view_color
from shared.pictures import straight_alpha
from shared.projection import clip_to_px
from shared.quaternion import splat_axes
from shared.sorting import back_to_front, view_depth

GAMMA = 2.2
IDENTITY = np.eye(2)
OFF_DIAGONAL = 1 - IDENTITY
# The signs that the harmonics of bands 1 to 3 carry: they alternate.
SH_SIGNS = (-1.0) ** np.arange(1, 16)


def _shifted(x_px: float, y_px: float) -> Steps:
    shift_px = np.array([x_px, y_px])
    return Steps(center_px=lambda *given: clip_to_px(*given) + shift_px)


def _scaled(factor: float) -> Steps:
    return Steps(scale=lambda stored: factor * np.exp(stored))


def _cut_at(sigmas: float) -> Steps:
    return Steps(alpha=lambda o, r2: splat_alpha(o, r2) * (r2 < sigmas**2))


def _stop_early(behind: Floats, in_front: Floats) -> Floats:
    return over(in_front, behind * (1 - in_front[..., 3:] > 0.1))


def _camera(change: Callable[[Entry], Entry]) -> Steps:
    return Steps(camera=lambda entry: camera_from(entry | change(entry)))


def _zoomed(factor: float) -> Steps:
    return _camera(lambda e: {key: factor * e[key] for key in ("fx", "fy")})


def _transposed_once_flipped(entry: Entry) -> Camera:
    camera = camera_from(entry)
    return replace(camera, rotation=camera.rotation.T)


def _translation(entry: Entry, rotation: Floats) -> Entry:
    """The camera whose view matrix has `position` in its last column."""
    return {"rotation": rotation, "position": -rotation @ entry["position"]}


def _moved_after_turn(signs: Floats) -> Steps:
    """Subtract the position in view space, whose axes have `signs`."""
    return _camera(
        lambda e: {"position": np.dot(e["rotation"], signs * e["position"])}
    )


def _fixed_focal(entry: Entry) -> Entry:
    focal_px = focal_length(entry["height"], FIELD_OF_VIEW_DEG)
    return {"fx": focal_px, "fy": focal_px}


def _billboard(center_clip: Floats, axes: Floats, camera: Camera) -> Floats:
    sigma = np.linalg.norm(axes[:, 0], axis=-1)[:, None, None]
    right_and_up = camera.rotation.T * [[1], [1], [0]]
    return project_axes(center_clip, sigma * right_and_up, camera)


def _axes_as_points(count: int) -> Steps:
    """With w = 1, the first `count` axes feel the view's translation."""
    return Steps(
        project=lambda clip, axes, camera: project_axes(
            clip, axes[:, :count] - camera.position, camera
        )
    )


def _axes_turned(matrix: Callable[[Floats], Floats]) -> Steps:
    """Turn the axes first, by a matrix made from the camera's rotation."""
    return Steps(
        project=lambda clip, axes, camera: project_axes(
            clip, axes @ matrix(camera.rotation).T, camera
        )
    )


def _blur(added: Floats) -> Steps:
    change = added - BLUR_VARIANCE * IDENTITY
    return Steps(covariance=lambda axes: screen_covariance(axes) + change)


def _quad(change: Callable[[Floats, Floats], Floats]) -> Steps:
    """Change the ellipse's two axes (N, 2, 2), given their lengths."""

    def quad(covariance: Floats, center_clip: Floats) -> Floats:
        sigma = np.sqrt(eigenvalues(covariance))[..., None]
        axes = change(ellipse_axes(covariance), sigma)
        return axes.mT @ axes

    return Steps(quad=quad)


def _lost_if_level(lost: Callable[[Floats, Floats], object]) -> Steps:
    """Lose a splat if b is 0 and `lost(a, c)`, as normalising 0 does."""

    def fade(opacity: Floats, covariance: Floats) -> Floats:
        a, b, _, c = covariance.reshape(-1, 4).T.round(4)
        return opacity * ~((b == 0) & np.asarray(lost(a, c)))

    return Steps(fade=fade)


def _by_position(columns: Columns) -> Columns:
    rest = [f"f_rest_{i}" for i in range(45) if f"f_rest_{i}" in columns]
    usual = [
        *("x", "y", "z", "nx", "ny", "nz", "f_dc_0", "f_dc_1", "f_dc_2"),
        *(*rest, "opacity", "scale_0", "scale_1", "scale_2"),
        *("rot_0", "rot_1", "rot_2", "rot_3"),
    ]
    names = [name for name in usual if name in columns]
    return dict(zip(names, columns.values(), strict=True))


def _depths(near: float, far: float = np.inf) -> Steps:
    return Steps(keep=lambda clip: (near <= clip[:, 3]) & (clip[:, 3] <= far))


def _clamped_to(limit: Unary) -> Steps:
    """Clamp x and y to a `limit` that is made from w."""

    def clamp(center_clip: Floats) -> Floats:
        most = limit(abs(center_clip[:, 3:]))
        xy = center_clip[:, :2].clip(-most, most)
        return np.hstack([xy, center_clip[:, 2:]])

    return Steps(clamp=clamp)


def _centres_within(ndc: float) -> Steps:
    return Steps(
        keep=lambda clip: (
            (clip[:, 3] >= NEAR)
            & (abs(clip[:, :2]).max(axis=1) <= ndc * clip[:, 3])
        )
    )


def _sorted_by(key: Callable[[Floats], Floats]) -> list[Steps]:
    """Sort by a coarser depth, with the ties that it makes either way."""
    return [
        Steps(order=lambda depth: back_to_front(key(depth))),
        Steps(order=lambda depth: np.argsort(-key(depth), kind="stable")),
    ]


def _up_to(count: int) -> Steps:
    return Steps(harmonics=lambda f_rest: by_channel(f_rest)[:, :count])


def _direction(change: Callable[[Floats, Camera], Floats]) -> Steps:
    """Change the vector from the camera to a splat, then normalise it."""
    return Steps(
        direction=lambda center, camera: unit(
            change(center - camera.position, camera)
        )
    )


def _unsorted_directions(center: Floats, camera: Camera) -> Floats:
    """The splat that is drawn i-th gets the direction of the file's i-th."""
    order = back_to_front(view_depth(center, camera.view))
    return unit(center - camera.position)[np.argsort(order)]


def _without_signs(f_rest: Floats) -> Floats:
    harmonics = by_channel(f_rest)
    return harmonics * SH_SIGNS[: harmonics.shape[1], None]


def _without_floor(color: Floats, harmonics: Floats, to: Floats) -> Floats:
    # Of x and -x, the floor lets one through.
    return view_color(color, harmonics, to) - view_color(
        -color, -harmonics, to
    )


# fmt: off
# Under the stage whose scenes are built to show them.
BY_STAGE: dict[str, dict[str, list[Steps]]] = {
    "m01": {
        "black": [Steps(finish=np.zeros_like)],
        "upside_down": [Steps(finish=np.flipud)],
        "mirrored": [Steps(finish=np.fliplr)],
        "half_turn": [Steps(finish=lambda p: p[::-1, ::-1])],
        "bgr": [Steps(finish=lambda p: p[..., [2, 1, 0, 3]])],
        "half_pixel": [
            _shifted(x, y) for x in (-0.5, 0.5) for y in (-0.5, 0.5)
        ],
        "no_half": [Steps(alpha=lambda o, r2: splat_alpha(o, 2 * r2))],
        "not_squared": [
            Steps(reach_sigmas=3, alpha=lambda o, r2: splat_alpha(o, r2**0.5)),
        ],
        "half_size": [_scaled(0.5)],
        "third_size": [_scaled(1 / 3)],
        "double_size": [_scaled(2)],
        "no_opacity": [Steps(opacity=np.ones_like)],
        "not_premultiplied": [
            Steps(reach_sigmas=3, layer=lambda c, a: np.dstack(
                [np.broadcast_to(c, (*a.shape, 3)), a]
            )),
        ],
        "premultiplied_twice": [
            Steps(layer=lambda c, a: premultiply(c * a[..., None], a)),
        ],
        "alpha_on_saving": [Steps(finish=lambda p: p * p[..., 3:])],
        "straight_alpha": [Steps(finish=straight_alpha)],
        "no_blending": [Steps(reach_sigmas=3, over=lambda front, _: front)],
        "additive": [Steps(over=np.add)],
        "background": [Steps(finish=lambda p: over(p, np.ones(4)))],
        "eight_bits": [
            Steps(over=lambda *layers: np.rint(255 * over(*layers)) / 255),
        ],
        "gamma": [Steps(finish=lambda p: p ** (1 / GAMMA))],
        "linear_colors": [
            Steps(layer=lambda c, a: premultiply(c**GAMMA, a)),
            Steps(finish=lambda p: p**GAMMA),
        ],
        "linear_blend": [
            Steps(
                layer=lambda c, a: premultiply(c**GAMMA, a),
                finish=lambda p: p ** (1 / GAMMA),
            ),
        ],
        "early_stop": [
            Steps(order=lambda d: back_to_front(d)[::-1], over=_stop_early),
        ],
    },
    "m02": {
        "camera_transposed": [
            _camera(lambda e: {"rotation": np.transpose(e["rotation"])}),
            Steps(camera=_transposed_once_flipped),
        ],
        "camera_translation": [
            _camera(lambda e: _translation(e, np.array(e["rotation"]))),
            _camera(lambda e: _translation(e, np.transpose(e["rotation"]))),
        ],
        "moved_after_turn": [
            _moved_after_turn(FLIP), _moved_after_turn(np.ones(3)),
        ],
        "focal_factor": [_zoomed(0.5), _zoomed(2)],
        "fixed_focal": [_camera(_fixed_focal)],
        "one_focal": [
            _camera(lambda e: {"fy": e["fx"]}),
            _camera(lambda e: {"fx": e["fy"]}),
            _camera(lambda e: {"fx": e["fy"], "fy": e["fx"]}),
        ],
        "front_first": [
            Steps(order=lambda d: back_to_front(d)[::-1]),
            Steps(order=lambda d: back_to_front(-d)),
        ],
        "unsorted": [
            Steps(order=lambda d: np.arange(len(d))),
            Steps(order=lambda d: np.arange(len(d))[::-1]),
        ],
        "world_z": [
            Steps(depth=lambda center, _: -center[:, 2]),
            Steps(depth=lambda center, _: center[:, 2]),
        ],
        "distance": [
            Steps(depth=lambda center, camera: np.linalg.norm(
                center - camera.position, axis=1
            )),
        ],
        "ties": [Steps(order=lambda d: np.argsort(-d, kind="stable"))],
    },
    "m03": {
        "billboards": [Steps(project=_billboard)],
        "axis_as_point": [_axes_as_points(2), _axes_as_points(3)],
        "no_depth": [
            Steps(project=lambda clip, axes, camera: (
                project_axes(clip, axes, camera) * clip[:, 3, None, None]
            )),
        ],
        "no_quotient": [Steps(clamp=lambda clip: clip * [0, 0, 1, 1])],
        "quotient_sign": [
            Steps(clamp=lambda clip: clamp_center(clip) * [-1, -1, 1, 1]),
            Steps(clamp=lambda clip: clamp_center(clip) * [1, -1, 1, 1]),
        ],
        "axes_not_turned": [
            _axes_turned(lambda r: r), _axes_turned(lambda r: r * FLIP),
        ],
        "axes_turned_back": [
            _axes_turned(lambda r: r @ r),
            _axes_turned(lambda r: (r * FLIP) @ (r * FLIP)),
        ],
    },
    "m04": {
        "two_axes": [Steps(covariance=lambda d: screen_covariance(d[:, :2]))],
        "scale_as_variance": [Steps(scale=lambda s: np.exp(s / 2))],
        "upright": [
            Steps(covariance=lambda d: screen_covariance(d) * IDENTITY),
        ],
        "lean": [Steps(covariance=lambda d: screen_covariance(d * [1, -1]))],
        "cross_term": [
            Steps(conic=lambda c: to_conic(c) * (IDENTITY + OFF_DIAGONAL / 2)),
        ],
        "no_blur": [_blur(0 * IDENTITY)],
        "little_blur": [_blur(BLUR_VARIANCE**2 * IDENTITY)],
        "much_blur": [_blur(v * IDENTITY) for v in (0.6, 1.2)],
        "blur_everywhere": [_blur(np.full((2, 2), BLUR_VARIANCE))],
        "antialiased": [Steps(fade=lambda o, c: o * antialias_factor(c))],
        "small_dropped": [
            Steps(fade=lambda o, c: o * (eigenvalues(c)[:, 0] > 0.5)),
            Steps(fade=lambda o, c: o * (eigenvalues(c)[:, 0] > 1)),
        ],
    },
    "m05": {
        "small_quad": [
            _cut_at(2), Steps(reach_sigmas=2), Steps(reach_sigmas=1),
        ],
        "no_root": [_quad(lambda axes, sigma: axes * sigma)],
        "axes_swapped": [_quad(lambda d, sigma: d / sigma * sigma[:, ::-1])],
        "level_lost": [
            _lost_if_level(lost)
            for lost in (np.greater_equal, np.less_equal, np.equal)
        ],
        "no_w": [Steps(quad=lambda c, clip: c / clip[:, 3, None, None] ** 2)],
    },
    "m06": {
        "no_exp": [Steps(scale=abs)],
        "no_sigmoid": [Steps(opacity=lambda logit: logit)],
        "no_color_offset": [Steps(color=lambda f: activation.SH_DC * f)],
        "no_color_factor": [
            Steps(color=lambda f: 0.5 + f), Steps(color=lambda f: f),
            Steps(color=lambda f: np.clip(0.5 + f, 0, 1)),
        ],
        # The rows of R S, like the columns of S R, cancel the rotation.
        "no_rotation": [Steps(axes=lambda q, s: splat_axes(q, s).mT)],
        "xyzw": [
            Steps(rotation=lambda q: unit(np.roll(q, 1, axis=1))),
            Steps(rotation=lambda q: unit(np.roll(q, -1, axis=1))),
        ],
        "rotation_transposed": [
            Steps(rotation=lambda q: unit(q) * [1, -1, -1, -1]),
        ],
        "not_normalised": [Steps(rotation=lambda q: q)],
        "color_ceiling": [
            Steps(view_color=lambda *given: view_color(*given).clip(0, 1)),
        ],
        "no_color_floor": [Steps(view_color=_without_floor)],
        "no_skip": [
            Steps(alpha=lambda o, r2: np.minimum(o * gaussian(r2), MAX_ALPHA)),
        ],
        "columns_by_position": [Steps(columns=_by_position)],
    },
    "m07": {
        "behind": [
            _depths(-np.inf), Steps(keep=lambda c: abs(c[:, 3]) >= NEAR),
        ],
        "no_near": [_depths(0)],
        "large_near": [_depths(0.2)],
        "far": [_depths(NEAR, 1000)],
        "culled_by_centre": [_centres_within(1.3)],
        "size_limit": [_quad(lambda d, sigma: d * np.minimum(1, 341 / sigma))],
        "no_clamp": [Steps(clamp=lambda clip: clip)],
        "clamp_limit": [
            _clamped_to(lambda w: w), _clamped_to(lambda w: 0 * w + MAX_NDC),
        ],
        "centre_clamped": [
            Steps(center_px=lambda c, size: clip_to_px(clamp_center(c), size)),
        ],
        "coarse_depth": [
            *_sorted_by(lambda d: d.astype(np.float16)),
            *_sorted_by(lambda d: np.floor(65535 * d / d.max())),
        ],
    },
    "m08": {
        "no_harmonics": [_up_to(0)],
        "low_degree": [_up_to(3), _up_to(8)],
        "interleaved": [Steps(harmonics=lambda f: f.reshape(len(f), -1, 3))],
        "sh_signs": [Steps(harmonics=_without_signs)],
        "towards_camera": [_direction(lambda v, _: -v)],
        "view_space": [
            _direction(lambda v, camera: v @ camera.rotation),
            _direction(lambda v, camera: v @ camera.rotation * FLIP),
        ],
        "flipped_frame": [
            _direction(lambda v, _: v * FLIP),
            _direction(lambda v, _: v * [1, -1, 1]),
            _direction(lambda v, _: v * [1, 1, -1]),
        ],
        "one_direction": [_direction(lambda v, c: 0 * v - c.rotation[:, 2])],
        "from_origin": [_direction(lambda v, camera: v + camera.position)],
        "unsorted_directions": [Steps(direction=_unsorted_directions)],
        "long_direction": [Steps(direction=lambda p, c: p - c.position)],
        "early_floor": [
            Steps(color=lambda f: activation.activate_color(f).clip(0)),
        ],
    },
}
# fmt: on
MISTAKES = {
    name: ways for stage in BY_STAGE.values() for name, ways in stage.items()
}
