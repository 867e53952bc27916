"""Takes the README and the pages of docs/ apart."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


@dataclass
class Example:
    command: str
    shown: Optional[str] = None  # What it prints, where the page has that.


def fenced(page: Path, language: str) -> list[str]:
    return [text for name, text in FENCED.findall(page.read_text()) if name == language]


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def examples(page: Path) -> Iterator[Example]:
    """Indented commands of notspot's, and all those that stand after a prompt."""
    for block in re.findall(r"(?<=\n\n)(?:    .*\n)+", prose(page)):
        block = textwrap.dedent(block).replace("\\\n", " ")
        if block.startswith("$ "):
            for exchange in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, _, shown = exchange.partition("\n")
                yield Example(command, shown)
        else:
            for line in block.splitlines():
                if re.match(r"(notspot|\./dev) ", line):
                    yield Example(line)


def anchors(page: Path) -> set[str]:
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[str]:
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", text) if "://" not in link]
