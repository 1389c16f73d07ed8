"""What one cell looks like on its own, before its column has a type."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from ui.files.reading.dates import is_date
from ui.files.reading.numbers import is_number, tidy, unflagged
from ui.files.reading.shapes import shape_of

_MARKER = re.compile(
    r"(?!(?-i:Na)$)(?:n[./]?[ad]\.?|[-+]?nan|nat|null|none|nil|missing|unknown|undefined|no data"
    r"|not available|<na>|\\n|k\.a\.|[-−–—.?*_:…/]+|#+|#[a-z/0_]+[!?]|#n/?[av]|#n/a n/a|err:\d+"
    r"|\((?:na|n/a|null|blank|missing|x)\))",
    re.IGNORECASE,
)
_EMPTY = re.compile(r"[\s\ufeff]*+(?:[-=_+:|]{3}[-=_+:|\s]*)?")


class Role(IntEnum):
    BLANK = 0
    MARKER = 1
    """Stands for a missing number."""
    VALUE = 2
    """A number or a date."""
    WORD = 3


def is_marker(text: str) -> bool:
    return _MARKER.fullmatch(text) is not None


@lru_cache(maxsize=4096)
def role(cell: str) -> Role:
    return _role(shape_of(cell[:500]))


@lru_cache(maxsize=4096)
def _role(shape: str) -> Role:
    text = tidy(shape)
    if not text:
        return Role.BLANK
    bare = unflagged(shape)  # A year with a footnote mark is more often a name than a number.
    if is_number(shape if bare.strip() == "0000" else bare) or is_date(shape):
        return Role.VALUE
    return Role.MARKER if is_marker(text) else Role.WORD


def is_comment(cells: Sequence[str]) -> bool:
    """Starts with “# ”, or with # or // and holds no number. “#1” and “#N/A” are cells."""
    first = cells[0].lstrip() if cells else ""
    if not first.startswith(("#", "//", "% ")):
        return False
    if first.startswith("# of ") and len(cells) > 1:
        return False
    if first.startswith(("# ", "#\t", "// ")) or (first == "#" and len(cells) == 1):
        return True
    if re.match(r"#[0-9a-fA-F]+$|#[\w/]+[!?]$|#N/A", first):
        return False
    return first == "#" or not any(role(cell) is Role.VALUE for cell in cells)


def is_empty(cells: Sequence[str]) -> bool:
    """Nothing but spaces, or a ruled line."""
    if cells and cells[0][-1:].isalnum():
        return False
    return all(map(_EMPTY.fullmatch, cells))
