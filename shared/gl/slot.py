"""moderngl frees nothing by itself, so something must."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar


class Releasable(Protocol):
    def release(self) -> None: ...


T = TypeVar("T", bound=Releasable)


class Slot(Generic[T]):
    """Holds one thing on the GPU for as long as it is the one asked for."""

    def __init__(self) -> None:
        self._held: tuple[object, T] | None = None

    def get(self, make: Callable[..., T], *arguments: object) -> T:
        """`make(*arguments)`, made anew only when they have changed."""
        if self._held is None or self._held[0] != (make, arguments):
            self.release()
            self._held = (make, arguments), make(*arguments)
        return self._held[1]

    def release(self) -> None:
        if self._held:
            self._held[1].release()
            self._held = None
