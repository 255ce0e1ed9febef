"""Break English or Chinese into lines."""

import re
import unicodedata

WIDTH = 79
INDENT = "  "
# A line may break at a space or between Chinese characters, but not in
# `code` or before a closing mark.
WORD = r"(?:`[^`]*`|[^\s\u2e80-\uffef])+"
PIECE = re.compile(rf" *（?(?:{WORD}|\S)[，。：；、？）]*")


def columns(text: str) -> int:
    """How wide `text` is in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def padded(text: str, width: int) -> str:
    """As `ljust`, where a Chinese character takes two columns."""
    return text + " " * (width - columns(text))


def wrap(text: str, prefix: str = "") -> str:
    """Fill each line of `text`, and start every line with `prefix`."""
    lines = []
    for paragraph in text.split("\n"):
        line = prefix
        for piece in PIECE.findall(paragraph):
            if line != prefix and columns(line + piece) > WIDTH:
                lines.append(line)
                line, piece = prefix, piece.lstrip()
            line += piece
        lines.append(line.rstrip())
    return "\n".join(lines)
