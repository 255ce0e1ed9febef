"""A camera on a stick: it circles a target by yaw, pitch and distance."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from shared.arrays import Floats, Size, floats, unit
from shared.camera import (
    FIELD_OF_VIEW_DEG,
    TOY_FAR,
    TOY_NEAR,
    Camera,
    focal_length,
)
from shared.quaternion import rotation_matrix, turn

X, Y, Z = np.eye(3)
MAX_PITCH_DEG = 90.0  # any further and the world is upside down
# The toy splats lie within 2 of the target, so they stay in front.
TOY_DISTANCES = (2.5, 50.0)
FOCAL_HEIGHTS = focal_length(1, FIELD_OF_VIEW_DEG)


def level_rotation(up: Floats) -> Floats:
    """Right, up and back as columns (3, 3), at no yaw and no pitch."""
    # Start from +Z, unless that is too close to `up` to be a direction.
    back = Z if abs(up[2]) < 0.9 else -Y
    right = unit(np.cross(up, back))
    return np.column_stack([right, up, np.cross(right, up)])


@dataclass(frozen=True, eq=False)
class Orbit:
    yaw: float = 0.0  # degrees; more moves the camera to its right
    pitch: float = 0.0  # degrees; more lifts it
    distance: float = 5.0
    target: Floats = field(default_factory=lambda: np.zeros(3))
    up: Floats = field(default_factory=Y.copy)
    distances: tuple[float, float] = TOY_DISTANCES
    near: float = TOY_NEAR
    far: float = TOY_FAR
    # A photographer's camera may also lean, and has a lens of its own.
    # The lens is measured in heights of the picture, so it fits any size.
    roll: float = 0.0
    focal_heights: tuple[float, float] = (FOCAL_HEIGHTS, FOCAL_HEIGHTS)
    shift_heights: tuple[float, float] = (0.0, 0.0)

    def __post_init__(self) -> None:
        up = floats(self.up, "up", 3)
        if not up.any():
            raise ValueError("up must not be zero")
        object.__setattr__(self, "up", unit(up))
        object.__setattr__(self, "target", floats(self.target, "target", 3))

    def camera(self, size: Size) -> Camera:
        rotation = (
            level_rotation(self.up)
            @ rotation_matrix(turn(Y, self.yaw))
            @ rotation_matrix(turn(X, -self.pitch))
            @ rotation_matrix(turn(Z, self.roll))
        )
        position = self.target + self.distance * rotation[:, 2]
        fx, fy = (size[1] * focal for focal in self.focal_heights)
        dx, dy = (size[1] * shift for shift in self.shift_heights)
        lens = (fx, fy), size, self.near, self.far
        return Camera(position, rotation, *lens).shifted((dx, dy))

    def turned(self, yaw: float, pitch: float) -> "Orbit":
        pitch = min(max(self.pitch + pitch, -MAX_PITCH_DEG), MAX_PITCH_DEG)
        return replace(self, yaw=self.yaw + yaw, pitch=pitch)

    def zoomed(self, factor: float) -> "Orbit":
        closest, farthest = self.distances
        distance = min(max(self.distance * factor, closest), farthest)
        return replace(self, distance=distance)

    def through(self, camera: Camera) -> "Orbit":
        """The orbit that starts exactly at `camera`, with the same up."""
        back = camera.rotation[:, 2]
        x, y, z = level_rotation(self.up).T @ back
        distance = max(
            float((camera.position - self.target) @ back), self.distances[0]
        )
        fx, fy = (focal / camera.size[1] for focal in camera.focal_px)
        dx, dy = (shift / camera.size[1] for shift in camera.shift_px)
        upright = replace(
            self,
            yaw=math.degrees(math.atan2(x, z)),
            pitch=math.degrees(math.atan2(y, math.hypot(x, z))),
            roll=0.0,
            distance=distance,
            target=camera.position - distance * back,
            focal_heights=(fx, fy),
            shift_heights=(dx, dy),
        )
        rotation = upright.camera(camera.size).rotation
        cos, sin, _ = rotation.T @ camera.rotation[:, 0]
        return replace(upright, roll=math.degrees(math.atan2(sin, cos)))
