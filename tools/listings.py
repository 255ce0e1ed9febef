"""Source code as HTML: excerpts, whole files, and what changed."""

import difflib
import re
from collections.abc import Sequence
from functools import cache
from html import escape, unescape
from itertools import zip_longest
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from exercises import catalog
from tools.page import Page
from tools.regions import MARKER, Region

SHADER_NAME = re.compile(r'"([\w/]+\.(?:vert|frag|comp))"')
SHADER_KINDS = (".vert", ".frag", ".comp")
IMPORT = re.compile(r"(from [\w.]+ )?import [^(]+$")
CONTEXT_LINES = 3
DEFINED = re.compile(r"^\w+ (\w+)\(", re.MULTILINE)  # in Python or in GLSL

Line = tuple[int, str]  # its true number, and its highlighted HTML


def read_lines(project: Path, path: str) -> list[tuple[str, Line]]:
    """Each line as plain text, and as it is shown."""
    text = (project / path).read_text(encoding="utf-8")
    language = "python" if path.endswith(".py") else "glsl"
    lexer = get_lexer_by_name(language, stripnl=False)
    html = highlight(text, lexer, HtmlFormatter(nowrap=True))
    shown = enumerate(html.removesuffix("\n").split("\n"), start=1)
    return list(zip(text.removesuffix("\n").split("\n"), shown, strict=True))


def read_code(project: Path, path: str) -> list[tuple[str, Line]]:
    """The same, without the markers."""
    lines = read_lines(project, path)
    return [(text, line) for text, line in lines if not MARKER.match(text)]


def row(line: Line, kind: str = "") -> str:
    number, html = line
    return f'<span class="line {kind}" data-line="{number}">{html}\n</span>'


def listing(rows: Sequence[str]) -> str:
    return (
        '<div class="highlight listing" data-search-exclude>'
        f"<pre><code>{''.join(rows)}</code></pre></div>"
    )


@cache
def task_names() -> set[str]:
    exercises = map(catalog.exercise, catalog.NAMES)
    return {task.name for exercise in exercises for task in exercise.tasks}


def fold(title: str, html: str, kind: str = "", more: str = " open") -> str:
    """Listings under a title. The header's switch folds those with answers."""
    text = unescape(re.sub("<[^>]*>", "", html.replace("<pre>", "\n")))
    regions = re.findall(r'class="region" id="(\w+)', html)
    if task_names() & {title, *regions, *DEFINED.findall(text)}:
        kind += " answer"
    return (
        f'<details class="excerpt{kind}"{more}>'
        f"<summary>{title}</summary>{html}</details>"
    )


def source_name(path: str) -> str:
    """The name of the page that shows the whole of a file."""
    return f"source/{path}.md"


def source_link(page: Page, path: str, anchor: str = "", at: str = "") -> str:
    url = f"{page.home}source/{path}/{anchor}"
    return (
        f'<a class="origin" href="{escape(url)}" data-search-exclude>'
        f"<span>{escape(path)}{at}</span>"
        f"<span>{page.t('Full source', '完整源码')} →</span></a>"
    )


def excerpt(project: Path, page: Page, twins: list[Region], uid: str) -> str:
    """One region, or its NumPy and GLSL versions in tabs."""
    inputs = labels = blocks = ""
    for index, region in enumerate(twins):
        rows = [
            row(line)
            for _, line in read_code(project, region.path)
            if region.first <= line[0] <= region.last
        ]
        at = f":{region.first}–{region.last}"
        link = source_link(page, region.path, f"#{region.name}", at)
        is_maths = region.path.rpartition("/")[0] == "shared"
        python = "NumPy" if is_maths else "Python"
        label = python if region.is_python else "GLSL"
        inputs += (
            f'<input type="radio" name="{uid}" id="{uid}-{index}"'
            f"{'' if index else ' checked'}>"
        )
        labels += f'<label for="{uid}-{index}">{label}</label>'
        blocks += f'<div class="tabbed-block">{listing(rows)}{link}</div>'
    return fold(
        twins[0].name,
        f'<div class="tabbed-set tabbed-alternate" data-tabs="{uid}">{inputs}'
        f'<div class="tabbed-labels" data-search-exclude>{labels}</div>'
        f'<div class="tabbed-content">{blocks}</div></div>',
    )


def whole_file(project: Path, path: str, regions: Sequence[Region]) -> str:
    """A file, in which a link to a region marks that region's lines."""
    rows = [
        row(line, "marker" if MARKER.match(text) else "")
        for text, line in read_lines(project, path)
    ]
    for region in regions:
        if region.path == path:
            opening = f'<span class="region" id="{region.name}">'
            rows[region.first - 1] = opening + rows[region.first - 1]
            rows[region.last - 1] += "</span>"
    return fold(escape(path), listing(rows))


def changed_files(project: Path, old: str, new: str) -> list[tuple[str, str]]:
    """Pair two milestones' scripts and shaders. A new file follows ""."""
    scripts = (f"milestones/{old}.py", f"milestones/{new}.py")
    texts = [(project / s).read_text(encoding="utf-8") for s in scripts]
    names = [dict.fromkeys(SHADER_NAME.findall(text)) for text in texts]
    pairs = [scripts]
    for kind in SHADER_KINDS:
        before, after = (
            [f"shaders/{name}" for name in used if name.endswith(kind)]
            for used in names
        )
        gone = [path for path in before if path not in after]
        come = [path for path in after if path not in before]
        pairs += zip_longest(gone[: len(come)], come, fillvalue="")
    return pairs


def past_imports(lines: list[tuple[str, Line]]) -> list[tuple[str, Line]]:
    """A script's docstring and imports always change, and teach nothing."""
    imports = [i for i, (text, _) in enumerate(lines) if IMPORT.match(text)]
    return lines[max(imports, default=-1) + 1 :]


def difference(project: Path, page: Page, old: str, new: str) -> str:
    """A folded diff of two files, each line under its own true number."""
    before = past_imports(read_code(project, old)) if old else []
    after = past_imports(read_code(project, new))
    matcher = difflib.SequenceMatcher(
        a=[text for text, _ in before],
        b=[text for text, _ in after],
        autojunk=False,
    )
    rows: list[str] = []
    added = removed = 0
    for group in matcher.get_grouped_opcodes(CONTEXT_LINES):
        if rows:
            rows.append('<span class="line gap" data-line="⋯">\n</span>')
        for tag, a, a_end, b, b_end in group:
            if tag == "equal":
                rows += [row(line) for _, line in after[b:b_end]]
                continue
            rows += [row(line, "removed") for _, line in before[a:a_end]]
            rows += [row(line, "added") for _, line in after[b:b_end]]
            removed += a_end - a
            added += b_end - b
    title = f"{old} → {new}" if old else new
    return fold(
        f"{escape(title)} <ins>+{added}</ins> <del>−{removed}</del>",
        listing(rows) + source_link(page, new),
        " changes",
        " data-search-exclude",
    )
