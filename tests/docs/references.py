"""Finds a page's links, paths and function names that lead nowhere."""
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)([^)#]*)#?([^)]*)\)")
PATH = re.compile(r"`((?:src|include|tests|scenes|docs|cmake|\.ci)/[\w./-]*)`")


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def broken_references(page: Path, prose: str) -> Iterator[str]:
    for path in PATH.findall(prose):
        if not (ROOT / path).exists():
            yield f"there is no {path}"
    for label, path, anchor in LINK.findall(prose):
        target = page.parent / (path or page.name)
        if not target.exists():
            yield f"there is no {path}"
        elif anchor and anchor not in anchors_of(target):
            yield f"{target.name} has no heading #{anchor}"
        elif name := re.fullmatch(r"`([\w:]+)`", label):
            if not re.search(rf"\b{name[1]}\b", target.read_text()):
                yield f"{path} has no {name[1]}"
