"""The manual's pages, and where their links lead."""

import re
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct

from tracker.errors import TrackerError

FIRST_PAGE = "manual.md"


class Place(Struct, frozen=True):
    page: Path
    section: str = ""


def read_page(page: Path) -> str:
    """As Markdown; a linked file of another kind, such as a schema, is shown as it is."""
    try:
        text = page.read_text("utf-8")
    except (OSError, UnicodeError):
        raise TrackerError(f"The manual's page {page.name} cannot be read.") from None
    return text if page.suffix == ".md" else f"# {page.name}\n\n````\n{text}\n````"


def title_of(page: Path) -> str:
    heading = re.search(r"^# +(.+)", read_page(page), re.MULTILINE)
    return heading[1].replace("`", "") if heading else page.stem


def pages_in(folder: Path) -> list[Path]:
    """The first page, and those that it links to. Reference pages open only from links."""
    first = folder / FIRST_PAGE
    linked = re.findall(r"\]\(([\w-]+\.md)", read_page(first)) if first.exists() else []
    pages = (first, *(folder / name for name in linked))
    return [page for page in dict.fromkeys(pages) if page.exists()]


def anchor_of(heading: str) -> str:
    """The name that GitHub gives a heading, so that one link works there and here."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def follow(link: str, page: Path, folder: Path) -> Place:
    """Where a link on `page` leads. Nothing outside `folder` is ever read."""
    name, _, section = unquote(link).partition("#")
    target = (page.parent / name).resolve() if name else page
    if not (target.is_relative_to(folder) and target.is_file()):
        raise TrackerError(f"{name} is not part of this manual.")
    return Place(target, section)
