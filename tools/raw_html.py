"""A Markdown extension that passes finished HTML through untouched.

Markdown loses its way in HTML that is indented, or that holds blank lines or
dollar signs. So a directive's HTML travels as one line of base64.
"""

import re
from base64 import b64decode, b64encode

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

PACKED = re.compile(r"@html:([A-Za-z0-9+/=]+)@")
PRIORITY = 28  # after whitespace is tidied, and before any other reader


def raw(html: str) -> str:
    """A Markdown block that becomes `html`, which need not be balanced."""
    return f"\n\n@html:{b64encode(html.strip().encode()).decode()}@\n\n"


class Unpack(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        def store(match: re.Match[str]) -> str:
            return self.md.htmlStash.store(b64decode(match[1]).decode())

        return [PACKED.sub(store, line) for line in lines]


class RawHtml(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(Unpack(md), "packed_html", PRIORITY)
