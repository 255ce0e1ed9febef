"""Errors that have no name are described by their shape."""

import pytest

from exercises import report
from exercises.clues import integer_division
from exercises.task import GLSL, NUMPY
from tests.exercises.learner import TASKS, verdict_on

ABC = "float a = covariance[0][0], b = covariance[0][1], c = covariance[1][1];"
NDC = "(point_clip.xy / point_clip.w + {})"
REACH = "sqrt(2. * log(max(opacity / MIN_ALPHA, 1.)))"

# The function, its body, and words of what is said.
# fmt: off
SHAPES = [
    ("gaussian", GLSL, "return exp(-1 / 2 * distance_sq);", "1 / 2 is 0"),
    ("gaussian", NUMPY, "return np.exp(distance_sq / 2)", "1 over the right"),
    ("gaussian", NUMPY, "return 1 - np.exp(-distance_sq / 2)", "opposite"),
    ("gaussian", GLSL, "float x = distance_sq;\nreturn 0.0;", "always 0"),
    ("quad_corner", GLSL,
     "return vec2(vertex_id >> 1, vertex_id & 1) * 2. - 1.;",
     "components 1, 0"),
    ("quad_corner", GLSL,
     "return vec2(vertex_id & 1, 1 - (vertex_id >> 1)) * 2. - 1.;",
     "yours / expected = [1, -1]"),
    ("premultiply", GLSL, "return vec4(color * alpha, 1);", "[ok, ok, ok, X]"),
    ("clip_to_px", GLSL, f"return {NDC.format(1)} * viewport;", "2 times"),
    ("clip_to_px", GLSL, f"return {NDC.format(0.5)} * viewport / 2.;",
     "off by -0.25 times viewport"),
    ("clip_to_px", GLSL,
     f"return {NDC.format(1)} * viewport / 2. * point_clip.w;",
     "point_clip.w times"),
    ("clip_to_px", GLSL, f"return {NDC.format(1)} * 50.;",
     "viewport is never used"),
    ("view_matrix", NUMPY, """
     pose = np.vstack([np.column_stack([rotation, position]), [0, 0, 0, 1]])
     return np.linalg.inv(pose).T""", "transposed"),
    ("screen_covariance", NUMPY,
     "return axes_px.mT @ axes_px / 3 + 0.3 * np.eye(2)",
     "constant plus 0.3333"),
    ("to_conic", GLSL, ABC + "return mat2(c, -b, -b, a) / (b * b - a * c);",
     "sign is wrong"),
    ("to_conic", GLSL, ABC + "return mat2(c, -b, -b, a) / (a + c);",
     "right proportions"),
    ("eigenvalues", NUMPY,
     "return np.linalg.eigvalsh(covariance)[..., ::-1] ** 0.5", "square root"),
    ("eigenvalues", NUMPY, "return np.sqrt(-covariance[..., 0] ** 2)",
     "“not a number”"),
    ("ellipse_axes", NUMPY, """
     values, vectors = np.linalg.eigh(covariance)
     return (vectors.mT * 3 * abs(values[..., None]) ** 0.5)[..., ::-1, :]""",
     "3 times"),
    ("view_depth", NUMPY, "return -centers @ view[2, :3] - view[0, 3]",
     "all off by the same amount"),
    ("unproject", GLSL, """
     vec2 xy = (point_px - viewport / 2.) * depth / focal_px;
     return (inverse(view) * vec4(xy, -depth, 0)).xyz;""",
     "amount that depends only on view"),
    ("clip_to_px", GLSL, f"return {NDC.format(1)} * 2. / viewport;",
     "factor that depends only on viewport"),
    ("exclusive_scan", NUMPY, "return np.roll(np.cumsum(counts), 1)",
     "only the first entry"),
    ("activate_opacity", NUMPY, "return 1 / (1 - np.exp(-logit))",
     "`1 - np.exp(-logit)` stood for `1 + np.exp(-logit)`"),
    ("activate_scale", NUMPY, "return 10**log_scale", "power 2.303"),
    ("activate_color", NUMPY, "return (0.5 + f_dc) * SH_DC", "off by -0.359"),
    ("splat_axes", NUMPY,
     "return (rotation_matrix(rotation) * scale[..., None, :] ** 2).mT",
     "right directions"),
    ("reach_sigmas", GLSL, f"return min({REACH}, 3.);", "held at 3 or less"),
    ("clamp_center", NUMPY, """
     limit = MAX_NDC * abs(center_clip[..., 3:])
     center_clip[..., :2] = center_clip[..., :2].clip(-limit, limit)
     return center_clip""", "changes its argument center_clip"),
    ("splat_alpha_backward", NUMPY, """
     d = d_alpha * alpha * (alpha < MAX_ALPHA)
     return d / opacity, -d""", "2 times the right result, in result 2"),
]
# fmt: on


@pytest.mark.parametrize(
    ("function", "side", "body", "words"), SHAPES, ids=[r[3] for r in SHAPES]
)
def test_a_shape_is_described(child, tmp_path, function, side, body, words):
    verdict, _ = verdict_on(child, tmp_path, function, side, body)
    name = TASKS[function][0]
    assert verdict.failed
    assert words in " ".join(
        " ".join(report.details(name, verdict, "en")).split()
    )
    called, _ = report.diagnosis(name, verdict)
    assert called.zh in "".join(report.details(name, verdict, "zh"))


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("x = (1/2) * y;", True),
        ("return 1 / 255;", True),
        ("x = y + -3/2;", True),
        ("x = y * 1 / 2;", False),
        ("x = y * -1 / 2;", False),
        ("x = 1 / 2.0 + 1.1 / 2 + 4 / 2 + y1 / 2 + 1e-1 / 2;", False),
    ],
)
def test_only_a_division_of_two_integers_is_blamed(code, found):
    assert bool(integer_division(code)) == found


def test_a_matrix_is_printed_as_in_maths(child, tmp_path):
    """GLSL's three columns are NumPy's three rows."""
    body = "return mat2(axes_px[0], axes_px[1]);"
    verdict, _ = verdict_on(child, tmp_path, "screen_covariance", GLSL, body)
    said = " ".join("".join(report.details("m04", verdict, "en")).split())
    assert "axes_px = [[ 2, 0, -1], [ 1, 3, 1]]" in said
    assert "yours = [[2, 0], [1, 3]]" in said
