"""What a finished report is made of, whether it becomes HTML, a PDF or the page on screen."""

from dataclasses import dataclass
from enum import StrEnum

from ui.text.grid import Grid


class Tone(StrEnum):
    PLAIN = "plain"
    NOTE = "note"
    EQUATION = "equation"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2
    """1 for the title, 2 for a section, 3 within one."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    """Line breaks are kept."""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: int
    height: int
    """With `width`, its proportions."""
    title: str = ""
    description: str = ""
    """For screen readers."""
    note: str = ""
    half: bool = False
    """Whether it takes half of the page's width, so that two stand side by side."""


Block = Heading | Paragraph | Bullets | Grid | Picture
"""A grid's title is its caption."""


def title_of(blocks: list[Block]) -> str:
    return next((block.text for block in blocks if isinstance(block, Heading)), "Report")


def is_half(block: Block) -> bool:
    return isinstance(block, Picture) and block.half
