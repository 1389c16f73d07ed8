"""Text that is safe to print, whatever the names in it and whatever the terminal."""

import codecs
import re
import unicodedata
from collections.abc import Iterator, Sequence

from model.errors import PlumblineError
from model.expression.tokens import ExpressionError
from ui.text.grid import Grid

STAND_INS = "plumbline.stand-ins"
"""An error handler for encoding, which gives a terminal that lacks “ or − the nearest ASCII."""

# Control characters and direction overrides would let a column's name rewrite the terminal.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN = str.maketrans(dict(zip("“”‘’−–×÷²", "\"\"''--x/2", strict=True)) | {"…": "..."})
_CONTEXT = 60


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end].translate(_PLAIN)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(STAND_INS, _stand_ins)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def text_width(text: str) -> int:
    """In a terminal's cells: Chinese takes two, and a combining accent none."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if not unicodedata.combining(character)
    )


def aligned(rows: Sequence[Sequence[str]], labels: int = 1, gap: str = " ") -> Iterator[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(text_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        pads = (" " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = enumerate(zip(row, pads, strict=True))
        yield gap.join(c + pad if at < labels else pad + c for at, (c, pad) in padded).rstrip()


def grid_text(grid: Grid) -> str:
    """With signs that paste into other programs."""
    plain, labels = str.maketrans({"−": "-", "–": "NA"}), grid.label_columns
    rows = [(*row[:labels], *(cell.translate(plain) for cell in row[labels:])) for row in grid.rows]
    return "\n".join([f"{printable(grid.title)}:", *aligned([grid.header, *rows], labels, "  ")])


def error_text(error: PlumblineError) -> str:
    """The message and, for a formula or a filter, a caret under the place of the fault."""
    message = printable(str(error))
    if not (isinstance(error, ExpressionError) and error.text):
        return message
    before = printable(error.text[max(error.position - _CONTEXT, 0) : error.position])
    after = printable(error.text[error.position : error.position + _CONTEXT])
    return f"{message}\n  {before}{after}\n  {' ' * text_width(before)}^"
