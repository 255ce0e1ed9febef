"""OpenGL calls go to whichever context is current. Make that the right one."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from weakref import WeakKeyDictionary

import moderngl

from shared.gl.native import Binding, current_binding
from shared.system.errors import WorkshopError

OTHER_THREAD = (
    "an OpenGL context works only on the thread that made it: call the "
    "renderer from there, or make one on this thread and leave `ctx` out"
)

# Each context that has been seen, and its thread.
_homes: WeakKeyDictionary[moderngl.Context, tuple[Binding, int]]
_homes = WeakKeyDictionary()
_forked = threading.Event()


def _after_fork() -> None:
    if _homes or current_binding():
        _forked.set()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_after_fork)


def require_unforked() -> None:
    if _forked.is_set():
        raise WorkshopError(
            "OpenGL does not work in a fork of a process that has used it: "
            'start workers with multiprocessing.get_context("spawn")'
        )


def is_released(ctx: moderngl.Context) -> bool:
    return type(ctx.mglo).__name__ == "InvalidObject"


def adopt(ctx: moderngl.Context) -> None:
    """Note that `ctx` is the context that is current now."""
    if (binding := current_binding()) is None:
        raise WorkshopError(OTHER_THREAD)
    _homes[ctx] = binding, threading.get_ident()


@contextmanager
def keeping_current() -> Iterator[Binding | None]:
    """Afterwards, make the context that is current now current again."""
    before = current_binding()
    try:
        yield before
    finally:
        if before and not before.is_current():
            _switch(current_binding(), before)


def current(ctx: moderngl.Context) -> AbstractContextManager[None]:
    """Work in `ctx` for a while, or say which rule forbids it."""
    require_unforked()
    if is_released(ctx):
        raise WorkshopError("its OpenGL context has been released")
    if ctx not in _homes:  # the caller made it
        with keeping_current() as before:
            if before:
                ctx.mglo.__enter__()
            adopt(ctx)
    binding, thread = _homes[ctx]
    if binding.is_current():
        return nullcontext()
    if thread != threading.get_ident():
        raise WorkshopError(OTHER_THREAD)
    return _visiting(binding)


@contextmanager
def _visiting(binding: Binding) -> Iterator[None]:
    with keeping_current() as before:
        _switch(before, binding)
        if not binding.is_current():
            raise WorkshopError(OTHER_THREAD)
        yield


def _switch(old: Binding | None, new: Binding) -> None:
    if old and old.interface is not new.interface:
        old.unbind()
    new.bind()
