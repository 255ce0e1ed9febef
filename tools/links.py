"""Check every link, anchor, picture and script of the built site."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit


class References(HTMLParser):
    """What one page points at, and what can be pointed at in it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids = {""}
        self.urls: set[tuple[str, str]] = set()  # the tag, and its URL
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(
        self, tag: str, attrs: list[tuple[str, str | None]]
    ) -> None:
        for name, value in attrs:
            if value and name == "id":
                self.ids.add(value)
            elif value and name in ("href", "src"):
                self.urls.add((tag, value))


def check_links(site_dir: Path) -> list[str]:
    site_dir = site_dir.resolve()
    pages = {p: References(p) for p in sorted(site_dir.rglob("index.html"))}

    def fault(path: Path, tag: str, url: str) -> str | None:
        parts = urlsplit(url)
        if parts.scheme or parts.netloc:
            harmless = tag == "a" or parts.scheme == "data"
            return None if harmless else "needs the network for"
        target = (path.parent / unquote(parts.path)).resolve()
        if target.is_dir():
            target /= "index.html"
        if not (target.is_file() and target.is_relative_to(site_dir)):
            return "broken link"
        if (
            target in pages
            and unquote(parts.fragment) not in pages[target].ids
        ):
            return "broken anchor"
        return None

    # The first page alone, since a link in the menu is on all of them.
    problems: dict[str, str] = {}
    for path, page in pages.items():
        name = path.relative_to(site_dir).as_posix()
        for tag, url in sorted(page.urls):
            if words := fault(path, tag, url):
                target = urljoin(f"/{name}", url)
                problems.setdefault(target, f"{name}: {words} {url}")
    return list(problems.values())
