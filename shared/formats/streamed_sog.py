"""Streamed SOG: a tree of .sog files, at several levels of detail."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from shared.formats import sog
from shared.formats.blocks import gather
from shared.formats.capture import Capture
from shared.formats.checks import (
    described_by,
    file_within,
    read_json,
    require_at_most,
    require_count,
    whole,
)
from shared.formats.sog_container import members_of
from shared.splats import Splats
from shared.system.errors import WorkshopError, naming

INDEX = "lod-meta.json"
FINEST = "0"
MAX_FILES = 10_000  # each usually holds half a million splats


def read_streamed_sog(path: Path) -> Capture:
    """The finest level, and the environment that is drawn with any level."""
    with described_by(INDEX):
        index = read_json(path)
        if (version := index.get("version", 1)) != 1:
            raise WorkshopError(f"{INDEX} version {version!r:.20} is not 1")
        promised = _finest_counts(index)
        require_count(promised.total())
        require_at_most(MAX_FILES, len(promised), "files")
        names = [*promised, *filter(None, [index.get("environment")])]
        files = {name: file_within(path.parent, name) for name in names}

    count, modes = 0, []
    for name, file in files.items():
        with naming(Path(name)), members_of(file) as members:
            meta = sog.read_meta(members)
            if meta["count"] != promised.get(name, meta["count"]):
                raise WorkshopError(
                    f"it holds {meta['count']:,} splats, "
                    f"but {INDEX} promises {promised[name]:,}"
                )
        count += meta["count"]
        modes.append(sog.is_antialiased(meta))

    def blocks() -> Iterator[Splats]:
        for name, file in files.items():
            with naming(Path(name)), members_of(file) as members:
                yield from sog.decode_sog(sog.read_meta(members), members)

    mode = sog.is_antialiased(index) if "model" in index else all(modes)
    return gather("streamed SOG", count, blocks(), antialiased=mode)


def _finest_counts(index: dict[str, Any]) -> Counter[str]:
    """How many splats of the finest level each file holds, in file order."""
    counts: Counter[int] = Counter()
    nodes = [index["tree"]]
    while nodes:
        node = nodes.pop()
        nodes += node.get("children", [])
        if part := node.get("lods", {}).get(FINEST):
            counts[whole(part["file"])] += whole(part["count"])
    if counts.total() != index.get("counts", [counts.total()])[0]:
        raise ValueError("its tree and its counts disagree")
    return Counter({index["filenames"][i]: counts[i] for i in sorted(counts)})
