"""Step 2: the separator is the one that gives even rows and whole numbers."""

import re
from collections import Counter

from model.errors import PlumblineError
from ui.files.reading.records import NO_SEPARATOR, SPACES, WIDE_SPACES, Records
from ui.files.reading.roles import Role, is_comment, is_empty, role

NAMES = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "pipes",
    ",": "commas",
    SPACES: "spaces",
    WIDE_SPACES: "two or more spaces",
    NO_SEPARATOR: "one column",
}
"""In order of preference on a tie."""
_DECLARED = re.compile(rb'"?sep=([^\r\n"])"?[,;\t]*\r?\n', re.IGNORECASE)
_WRAPPED = re.compile(rb'^"((?>(?:[^"\n]|"")*))"\r?$', re.MULTILINE)
_SAMPLE_LINES = 30
_SAMPLE_CELLS = 40


def declared_separator(text: bytes) -> tuple[str | None, int]:
    """What Excel's `sep=` line says, and the offset after that line."""
    match = _DECLARED.match(text)
    return (match[1].decode(), match.end()) if match else (None, 0)


def unwrapped(text: bytes) -> bytes:
    """A spreadsheet that took whole lines for cells saves each in quotes. This undoes that."""
    if not text.startswith(b'"'):
        return text
    lines = text[:20_000].splitlines()[:_SAMPLE_LINES]
    for separator in (b",", b";"):
        wrapped = all(_WRAPPED.fullmatch(line) and separator in line for line in lines)
        if wrapped and len(lines) > 2 and len({line.count(separator) for line in lines[:3]}) == 1:
            return _WRAPPED.sub(lambda line: line[1].replace(b'""', b'"'), text)
    return text


def check_separator(separator: str) -> str:
    if separator not in NAMES and (len(separator) != 1 or separator in '"\r\0'):
        raise PlumblineError(f"“{separator}” can't be the separator: give one character.")
    return separator


def find_separator(head: bytes) -> str:
    """`head` is the first few hundred lines. Its end counts too, in case of a long preamble."""
    lines = [line for line in head.split(b"\n") if line.strip()]
    lines = [line for line in lines if not line.startswith(b"# ")] or lines
    parts = [lines[:_SAMPLE_LINES], lines[_SAMPLE_LINES:][-_SAMPLE_LINES:]]
    samples = [b"\n".join(part) for part in parts]
    candidates = [one for one in NAMES if one.encode() in head or one in (SPACES, NO_SEPARATOR)]
    best = max(candidates, key=lambda candidate: _score(samples, candidate))
    return WIDE_SPACES if best == "\t" and _tabs_line_up(lines) else best


def _tabs_line_up(lines: list[bytes]) -> bool:
    """Whether rows are even only once a run of tabs counts as one, as when typed to line up."""
    rows = [line.strip() for line in lines if b"\t" in line.strip()]
    runs = {len(re.findall(rb"[ \t]{2,}|\t", row)) for row in rows}
    uneven = len({line.count(b"\t") for line in lines} - {0}) > 1
    doubled = any(b"\t\t" in row for row in rows)
    return len(runs) == 1 and uneven and doubled and not any(line[:1] == b"\t" for line in lines)


def _score(samples: list[bytes], separator: str) -> float:
    try:
        rows = [row.cells for text in samples for row in Records(text, separator).until(len(text))]
    except PlumblineError:
        # Past a limit, which the real reading reports if this is the only choice.
        return -1 if separator in (SPACES, WIDE_SPACES, NO_SEPARATOR) else 0.5
    rows = [cells for cells in rows if not is_empty(cells)]
    rows = [cells for cells in rows if not is_comment(cells)] or rows
    if separator == NO_SEPARATOR:
        # Decimal commas in one column look like two, but the name above them has no comma.
        named = bool(rows) and role(rows[0][0]) is Role.WORD and "," not in rows[0][0]
        values = sum(role(cells[0]) is Role.VALUE for cells in rows) / max(len(rows) - named, 1)
        return 0.2 + (2 if named and values > 0.9 else 1) * values**2
    split = [cells for cells in rows if len(cells) > 1]
    if not split:
        return -2
    [(size, even)] = Counter(map(len, reversed(split))).most_common(1)
    data = [row[:_SAMPLE_CELLS] for row in split if len(row) == size]
    names = not any(role(cell) is Role.VALUE for cell in data[0])
    cells = [cell.strip() for row in data[names:] for cell in row]
    in_values = sum(len(cell) + 1 for cell in cells if role(cell) is Role.VALUE)
    values = in_values / sum(len(cell) + 1 for cell in cells if cell) if in_values else 0
    if separator in (SPACES, WIDE_SPACES) and not values and even < len(rows):
        return -2
    score = (even + len(split)) / (2 * len(rows)) + values
    if separator in (SPACES, WIDE_SPACES):
        return score - 0.25  # They also stand between words, so they have to do clearly better.
    # Names above numbers outweigh the numbers that spaces cut from “9:15 AM” or “7 / 10”.
    headed = names and values and not re.search(r"[\t;|]", "".join(data[0]))
    return score + 0.6 * bool(headed and even > max(2, 0.7 * len(rows)))
