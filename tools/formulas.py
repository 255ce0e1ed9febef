"""Typeset the built pages' maths with KaTeX, so that no browser has to."""

import html
import json
import re
from pathlib import Path

from tools import packages

# As pymdownx.arithmatex leaves them: \(inline\) and \[display\].
FORMULA = re.compile(
    r'(?<=class="arithmatex">)\\[(\[].*?\\[)\]](?=</)', re.DOTALL
)
# A dollar sign outside these is a formula that Markdown did not see.
LITERAL = re.compile(r"<(code|script|svg)\b.*?</\1>", re.DOTALL)
STRAY = re.compile(r"\$[^<\n]{0,40}")
# A short formula stays on one line with its full stop. A long one must be
# free to break, on a phone.
PUNCTUATED = re.compile(
    r'<span class="arithmatex">[^<]{1,36}</span>[.,;:?)，。；：、？）]+'
)


def typeset(site_dir: Path) -> list[str]:
    """Rewrite every page, and return what is wrong with its formulas."""
    texts = {
        path: path.read_text(encoding="utf-8")
        for path in sorted(site_dir.rglob("index.html"))
    }
    formulas = sorted({f for t in texts.values() for f in FORMULA.findall(t)})
    results = dict(zip(formulas, katex(formulas), strict=True))

    problems = []
    for path, text in texts.items():
        name = path.relative_to(site_dir).as_posix()
        problems += [
            f"{name}: bad formula {formula}: {results[formula]['error']}"
            for formula in FORMULA.findall(text)
            if "error" in results[formula]
        ]
        problems += [
            f"{name}: a formula is not closed, or not set apart: {stray}"
            for stray in STRAY.findall(LITERAL.sub("", FORMULA.sub("", text)))
        ]
        text = PUNCTUATED.sub(r'<span class="punctuated">\g<0></span>', text)
        text = FORMULA.sub(lambda f: results[f[0]].get("html", f[0]), text)
        path.write_text(text, encoding="utf-8")
    return problems


def katex(formulas: list[str]) -> list[dict[str, str]]:
    """For each formula, its "html" or its "error"."""
    asked = [(html.unescape(f[2:-2]), f[1] == "[") for f in formulas]
    answer = packages.run_node(
        "node",
        "typeset.cjs",
        cwd=packages.installed(),
        stdin=json.dumps(asked),
    )
    return json.loads(answer)


def as_text(formulas: list[str]) -> list[str]:
    """Each formula's symbols alone, for places that cannot show maths."""
    mathml = [
        result.get("html", "").partition("<annotation")[0]
        for result in katex(formulas)
    ]
    return [re.sub(r"<[^>]*>", "", text) for text in mathml]
