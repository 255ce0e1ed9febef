"""The child process's part: run the learner's functions, and only run them."""

import ast
import io
import re
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from exercises import catalog
from exercises.pictures import draw
from exercises.source import file_of
from exercises.task import NUMPY, Case, Task
from shared.arrays import Bytes
from shared.gl.context import COMPUTE, create_context
from shared.gl.evaluate import call_glsl, shape_of, signature
from shared.gl.gpu import Gpu
from shared.gl.source import SHADERS
from shared.system.errors import WorkshopError
from shared.system.language import Text
from shared.system.slips import SlipError
from shared.work import glsl, python
from shared.work.errors import UnwrittenError, WorkError
from shared.work.layout import python_file

ROUNDING = 1e-12  # what is left in an argument by a nudge that is taken back
PRINTED_CHARS = 1000  # of what one call prints, this much is shown


class AbsentError(WorkError):
    """The function is not there at all, not even as a starter."""


class UnrunnableError(WorkError):
    """This machine cannot run the task, which is no fault of the code."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """What came of one case."""

    result: Any = None
    error: WorkError | None = None
    printed: str = ""
    changed: str = ""  # a parameter whose array the function wrote into
    code: str = ""  # with no comments; some errors can be read in it


class Printed(io.StringIO):
    """Keeps only the start, since an endless loop may print too."""

    def write(self, text: str) -> int:
        super().write(text[: max(PRINTED_CHARS - self.tell(), 0)])
        return len(text)


context = cache(create_context)


def load(folder: Path) -> None:
    """Raise whatever keeps the Python file from running at all."""
    with redirect_stdout(Printed()):
        python.load(python_file(folder))


def run(folder: Path, name: str, side: str) -> tuple[str, list[Outcome]]:
    """`run_task`, by name: a task cannot be sent to another process."""
    return run_task(folder, catalog.exercise(folder.name).task(name), side)


def run_task(folder: Path, task: Task, side: str) -> tuple[str, list[Outcome]]:
    """Where a task's function is, and what it does on each case."""
    cases = task.cases_for(side)
    place, function = _find(folder, task, side)
    if side == NUMPY:
        code = _python_code(python_file(folder), task.name)
        outcomes = (try_python(task, function, case) for case in cases)
        return place, [replace(one, code=code) for one in outcomes]
    path = file_of(folder, task, side)
    if task.shader and context().version_code < COMPUTE:
        raise UnrunnableError(place, Text("OpenGL 4.3", "OpenGL 4.3"))
    if glsl.is_unwritten(path):
        raise UnwrittenError.at(place, task.name)
    if task.shader:
        results = [function(*case.arguments) for case in cases]
    else:
        columns = zip(*(case.arguments for case in cases), strict=True)
        results = function(*map(np.array, columns))
    code = glsl.read(path)
    return place, [Outcome(result, code=code) for result in results]


def picture(folder: Path, name: str, side: str) -> Bytes | None:
    """The exercise's picture with one function of theirs, if it can be had."""
    exercise = catalog.exercise(folder.name)
    task = exercise.task(name)
    _, function = _find(folder, task, side)
    try:
        with redirect_stdout(Printed()):
            stand_in = {task.function: lambda *a: function(*deepcopy(a))}
            return draw(exercise, stand_in)
    except (WorkError, IndexError):  # an index may be out of range
        return None


def try_python(task: Task, function: python.Function, case: Case) -> Outcome:
    given = deepcopy(case.arguments)
    with redirect_stdout(Printed()) as printed:
        try:
            outcome = Outcome(function(*given))
        except WorkError as error:
            outcome = Outcome(error=error)
    states = zip(task.parameters, case.arguments, given, strict=False)
    changed = (name for name, old, new in states if not _same(old, new))
    return replace(
        outcome, printed=printed.getvalue(), changed=next(changed, "")
    )


def _python_code(path: Path, name: str) -> str:
    """A function's text, less its comments and its docstring."""
    with python.blaming(path, str(path)):
        node = definition(ast.parse(path.read_bytes()), name)
    return ast.unparse(node) if node else ""


def definition(tree: ast.Module, name: str) -> ast.FunctionDef | None:
    """A file's last function of this name, less its docstring."""
    for node in reversed(tree.body):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            node.body = node.body[bool(ast.get_docstring(node)) :]
            return node
    return None


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, tuple):
        return all(map(_same, old, new))
    if not isinstance(old, np.ndarray):
        return True
    return old.shape == new.shape and np.allclose(
        old, new, ROUNDING, ROUNDING, equal_nan=True
    )


def _find(folder: Path, task: Task, side: str) -> tuple[str, python.Function]:
    """Their function's place, and a way to call it as NumPy's is called."""
    path, name = file_of(folder, task, side), task.name
    if side == NUMPY:
        with redirect_stdout(Printed()):
            theirs = python.load(path).get(name)
        if theirs:
            call = partial(call_python, path, task, theirs)
            return python.place_of(path, theirs), call
    else:
        name, code = glsl.function_in(path), glsl.read(path)
        if found := re.search(rf"\w\s+{name}\s*\(", code):
            line = code.count("\n", 0, found.end()) + 1
            gpu = Gpu(context(), (folder, SHADERS))
            return f"{path}:{line}", partial(_call_shader, gpu, path, task)
    text = Text(
        f"this file defines no function {name}",
        f"这个文件没有定义函数 {name}",
    )
    raise (AbsentError if side == NUMPY else WorkError)(str(path), text)


def call_python(
    path: Path, task: Task, theirs: python.Function, *arguments: Any
) -> Any:
    return python.call(path, theirs, arguments, task.function(*arguments))


def _call_shader(gpu: Gpu, path: Path, task: Task, *arguments: Any) -> Any:
    try:
        if task.shader:
            return task.shader.run(gpu, *arguments)
        return _call_glsl(gpu, task, *arguments)
    except SlipError as error:  # in a file that this one includes
        raise WorkError(error.place, error.text) from None
    except WorkshopError as error:
        raise _refusal(str(error), path) from None


def _call_glsl(gpu: Gpu, task: Task, *arguments: Any) -> Any:
    """Run GLSL once for each entry of the arguments' broadcast batch."""
    entries = [shape_of(kind) for kind in signature(task.name)[1]]
    arrays = [
        argument.mT if name in task.matrices else np.asarray(argument)
        for name, argument in zip(task.parameters, arguments, strict=True)
    ]
    pairs = list(zip(arrays, entries, strict=True))
    batch = np.broadcast_shapes(
        *(a.shape[: a.ndim - len(e)] for a, e in pairs)
    )
    rows = [np.broadcast_to(a, batch + e).reshape(-1, *e) for a, e in pairs]
    result = call_glsl(gpu.ctx, task.name, *rows, folders=gpu.folders)
    result = result.reshape(batch + result.shape[1:])
    result = result.astype(float) if result.dtype.kind == "f" else result
    return result.mT if "return" in task.matrices else result


def _refusal(words: str, path: Path) -> WorkError:
    """The compiler's log, filed under the first place that it complains of."""
    _, found, log = words.partition(" does not compile:\n")
    if not found:
        return WorkError(str(path), Text(words, words))
    folder = re.escape(str(path.parent))
    place = re.search(rf"{folder}[^:\n]*:\d+", log)
    text = Text(
        f"the shader does not compile\n{log}", f"着色器无法编译\n{log}"
    )
    return WorkError(place[0] if place else str(path), text)
