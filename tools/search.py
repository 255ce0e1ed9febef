"""Let the search box of either language find the pages of both."""

import json
import re
from pathlib import Path

from tools.formulas import as_text
from tools.page import LANGUAGES, Page

FORMULA = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL)
FOREIGN_BOOST = 1e-4  # under any match in the reader's own language


def join_indexes(site_dir: Path) -> None:
    paths = {
        language: site_dir / folder / "search" / "search_index.json"
        for language, folder in LANGUAGES.items()
    }
    indexes = {
        language: json.loads(path.read_text(encoding="utf-8"))
        for language, path in paths.items()
    }
    hide_tex([entry for i in indexes.values() for entry in i["docs"]])
    for language, index in indexes.items():
        root = Page(language, "index.md").root
        foreign = [
            entry
            | {
                "location": root + LANGUAGES[other] + entry["location"],
                "boost": FOREIGN_BOOST,
            }
            for other in LANGUAGES
            if other != language
            for entry in indexes[other]["docs"]
        ]
        joined = index | {"docs": index["docs"] + foreign}
        text = json.dumps(joined, ensure_ascii=False)
        paths[language].write_text(text, encoding="utf-8")


def hide_tex(entries: list[dict[str, str]]) -> None:
    """A result's preview is plain text, so show Σ where it says \\Sigma."""
    found = sorted({f for e in entries for f in FORMULA.findall(e["text"])})
    plain = dict(zip(found, as_text(found), strict=True))
    for entry in entries:
        entry["text"] = FORMULA.sub(lambda f: plain[f[0]], entry["text"])
