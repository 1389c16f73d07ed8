"""A row of numbers holds the names if they run in order, unlike the rows below."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from ui.files.reading.dates import is_date
from ui.files.reading.numbers import is_number
from ui.files.reading.profile import Profile
from ui.files.reading.roles import Role, role
from ui.files.reading.shapes import shape_of

_LOOKED_AT = 30
_THOUSANDS = re.compile(r"[$£€]?'?000")
_FULL_MARKS = re.compile(
    r"(?i)\s*(?:points possible|out of|max(?:imum|\.)? (?:points|marks?|score))\W*"
)


def is_year(cell: str) -> bool:
    return re.fullmatch(r"(1[5-9]|2[01])\d\d", cell.strip()) is not None


def numbers_describe(cells: Sequence[str], profile: Profile) -> bool:
    """A row that numbers the columns, says “'000” or “out of”, or gives each column's year."""
    places = [at for at, cell in enumerate(cells[: profile.fields]) if role(cell) is Role.VALUE]
    numbers = [cells[at].strip() for at in places]
    if len(places) > 1 and numbers == [f"({at + 1})" for at in range(len(places))]:
        return True
    if len(cells) > 1 and [*map(str.strip, cells)] == [str(at + 1) for at in range(len(cells))]:
        # Data may start 1, 2, 3 too, unless the first column holds names or years.
        firsts = [row[0] for row in profile.rows if row != cells]
        return 0 not in profile.numeric or (len(firsts) > 1 and all(map(is_year, firsts)))
    if _FULL_MARKS.fullmatch(cells[0]) or (
        role(cells[0]) is not Role.VALUE
        and all(map(_THOUSANDS.fullmatch, numbers))
        and set(numbers) != {"000"}
    ):
        return True
    if len(places) < 2 or 0 in profile.numeric or role(cells[0]) is Role.WORD:
        return False
    below = (row[at] for row in profile.rows if row != cells for at in places)
    return all(is_year(cells[at]) for at in places) and not any(map(is_year, below))


def numbers_as_names(cells: Sequence[str], profile: Profile, *, below_words: bool) -> bool:
    """Years, dates, or a scale such as doses. `below_words` if names may have come already."""
    first = cells[: min(profile.fields, _LOOKED_AT)]
    places = [at for at, cell in enumerate(first) if role(cell) is Role.VALUE]
    names = [cells[at] for at in places]
    below = [[row[at] for at in places] for row in profile.rows[-20:] if row != cells]
    if not names or not below:
        return False

    def unlike_below(test: Callable[[str], object]) -> bool:
        if not all(map(test, names)):
            return False
        others = [cell for row in below for cell in row if role(cell) is Role.VALUE]
        return 2 * sum(map(bool, map(test, others))) < len(others)

    if unlike_below(lambda cell: is_date(shape_of(cell)) and not is_number(shape_of(cell))):
        return True
    steps = _steps(names)
    if steps is None:
        return False
    even = _is_even(steps) and 2 * sum(_is_even(_steps(row)) for row in below) <= len(below)
    if all(map(is_year, names)):
        recent = all(1900 <= int(name) <= 2100 for name in names)
        if not steps:
            return recent and unlike_below(re.compile(r"\s*[1-3]\d{3}\s*").fullmatch)
        close = any(steps) and max(map(abs, steps)) <= 50
        return close and (even or (recent and unlike_below(is_year)))
    whole = unlike_below(lambda cell: cell.strip().isdigit())
    corner = not cells[0].strip() and 0 in profile.used
    if even and (corner or profile.count(cells, Role.WORD)):
        return True
    if below_words:
        return False
    counted = set(steps) == {1} and names[0].strip() == "0" and whole
    rising = len(steps) > 1 and min(steps) > 0 and role(cells[0]) is Role.WORD
    titled = whole or 0 in profile.numeric
    return counted or (rising and titled) or (even and len(names) > 4 - whole)


def _steps(cells: Sequence[str]) -> list[float] | None:
    try:
        numbers = [float(cell.strip().removesuffix("%").replace(",", ".")) for cell in cells]
        return [round(later - earlier, 9) for earlier, later in pairwise(numbers)]
    except ValueError:
        return None


def _is_even(steps: list[float] | None) -> bool:
    return steps is not None and len(steps) > 1 and len(set(steps)) == 1 and steps[0] != 0
