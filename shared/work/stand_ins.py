"""A learner's functions in place of the course's, and which were used."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from functools import partial, wraps
from pathlib import Path
from typing import Any

from shared.gl.program import compile_program
from shared.gl.source import SHADERS, Source
from shared.system.language import Text
from shared.work import glsl, python
from shared.work.errors import UnwrittenError
from shared.work.finished import Work
from shared.work.layout import python_file

# Given a function's place and name, its result and the course's; may raise.
Guard = Callable[[str, str, Any, Any], None]


class StandIns:
    def __init__(self, work: Work, guard: Guard | None = None) -> None:
        self.work, self.guard = work, guard
        # Each holds labels such as "to_clip (GLSL)".
        self.offered: list[str] = []
        self.used: set[str] = set()
        self.unwritten: set[str] = set()
        self.earlier: set[str] = set()
        self._shaders: dict[Path, str] = {}  # the label of each file of theirs
        # The course's files that take the place of their unwritten ones.
        self._blank: dict[Path, str] = {}

    def folders(self, *, earlier: bool = True) -> tuple[Path, ...]:
        """Where to look for shaders. The course's file hides a blank one."""
        finished = (p for p, _ in self.work.finished if p.suffix != ".py")
        files = finished if earlier else ()
        return (*self._blank, self.work.folder, *files, SHADERS)

    @contextmanager
    def installed(self) -> Iterator[None]:
        with ExitStack() as undo:
            # In order, so that a later file imports the earlier stand-ins.
            for path in dict.fromkeys(path for path, _ in self.work.finished):
                names = [n for p, n in self.work.finished if p == path]
                self._install(undo, path, names)
            self.earlier = set(self.offered)
            folder = self.work.folder
            own = [*folder.glob("lib/*.glsl"), *folder.glob("*.comp")]
            for path in sorted(own):
                ours = SHADERS / path.relative_to(folder)
                if ours.exists() and glsl.is_unwritten(path):
                    self._blank[ours] = _shader_label(path)
                elif ours.exists():
                    self._install(undo, path, None)
            if python_file(folder).exists():
                self._install(undo, python_file(folder), None)
            undo.enter_context(
                python.substituted({compile_program: self._compile})
            )
            yield

    def notes(self) -> tuple[Text, ...]:
        """What the learner should know about whose code has run."""
        earlier = [x for x in self.offered if x in self.earlier]
        idle = [x for x in self.offered if x not in self.used | self.unwritten]
        notes = {
            Text(
                "Used, from your earlier milestones: ",
                "之前的里程碑中，用到了你写的：",
            ): [x for x in earlier if x in self.used],
            Text(
                "Not used, from your earlier milestones: ",
                "之前的里程碑中，这里没有用到的：",
            ): [x for x in earlier if x in idle],
            Text(
                "Not right yet, so left out: ",
                "还不正确，因此没有采用：",
            ): self.work.failing,
            Text(
                "Not written yet, so the course's is used: ",
                "还没有写，暂用课程的实现：",
            ): sorted(self.unwritten),
            Text(
                "Not used here, so only `check` can find a mistake in: ",
                "这里没有用到，其中的错误只有 `check` 才能发现：",
            ): [x for x in idle if x not in earlier],
        }
        return tuple(
            Text(head.en + _listed(labels), head.zh + _listed(labels))
            for head, labels in notes.items()
            if labels
        )

    def _install(
        self, undo: ExitStack, path: Path, names: list[str] | None
    ) -> None:
        """Put in a file's functions: those in `names`, or else all."""
        if path.suffix != ".py":
            self._shaders[path] = _shader_label(path)
            self.offered.append(self._shaders[path])
            return
        stand_ins: dict[python.Function, python.Function] = {}
        for name, theirs in python.load(path).items():
            if names is not None and name not in names:
                continue
            label = f"{name} (NumPy)"
            noted = self._noting(label, theirs)
            # Their functions call one another without going through ours.
            getattr(theirs, "__globals__", {})[name] = noted
            for real in python.course_functions(name):
                stand_ins[real] = partial(self._call, path, label, real, noted)
            if not python.is_unwritten(theirs):
                self.offered.append(label)
        undo.enter_context(python.substituted(stand_ins))

    def _noting(self, label: str, theirs: python.Function) -> python.Function:
        @wraps(theirs)
        def noted(*arguments: Any, **named: Any) -> Any:
            result = theirs(*arguments, **named)
            self.used.add(label)
            return result

        return noted

    def _call(
        self,
        path: Path,
        label: str,
        real: python.Function,
        theirs: python.Function,
        *arguments: Any,
    ) -> Any:
        used = set(self.used)
        expected = real(*arguments)
        if label in self.unwritten:
            return expected
        # The course's function ran only to show its result's shapes. Any of
        # theirs that it called on the way does not count as used.
        used, self.used = self.used, used
        try:
            result = python.call(path, theirs, deepcopy(arguments), expected)
        except UnwrittenError:
            self.unwritten.add(label)
            self.used = used
            return expected
        if self.guard:
            place = python.place_of(path, theirs)
            self.guard(place, real.__name__, result, expected)
        return result

    def _compile(
        self, ctx: Any, sources: Mapping[str, Source], *rest: Any
    ) -> Any:
        program = compile_program(ctx, sources, *rest)
        for source in sources.values():
            called = glsl.called_files(source)
            self.used |= {x for p, x in self._shaders.items() if p in called}
            self.unwritten |= {
                x for p, x in self._blank.items() if p in called
            }
        return program


def _shader_label(path: Path) -> str:
    return f"{path.name.removesuffix('.glsl')} (GLSL)"


def _listed(labels: Iterable[str]) -> str:
    """As "a, b (NumPy); c (GLSL)"."""
    sides: dict[str, list[str]] = {}
    for label in labels:
        name, side = label.split()
        sides.setdefault(side, []).append(name)
    return "; ".join(
        f"{', '.join(names)} {side}"
        for side, names in sorted(sides.items(), reverse=True)
    )
