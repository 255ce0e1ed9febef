"""Write a file whole or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from shared.errors import naming


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Open a scratch file, which becomes `path` only if all goes well."""
    scratch = path.parent / f".{uuid.uuid4().hex}.part"
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("xb") as stream:
                yield stream
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
