"""Step 4: the names are the fullest row of words directly above the numbers."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from ui.files.reading.measures import is_units
from ui.files.reading.numbers import tidy
from ui.files.reading.numeric_names import is_year, numbers_as_names, numbers_describe
from ui.files.reading.profile import Profile
from ui.files.reading.records import Row
from ui.files.reading.roles import Role, role

_LONGEST_PREAMBLE_TABLE = 40


def find_header(rows: list[Row], profile: Profile) -> Row | None:
    """`rows` leaves out empty rows and comments, so a gap in the line numbers shows them."""
    if not profile.numeric:
        most = max(_distinct(row.cells) for row in rows[:20])
        first = next(row for row in rows if _distinct(row.cells) >= min(most, 0.6 * most + 0.5))
        return None if _all_recur(first, rows) else first
    stack: list[Row] = []
    data = 0
    for at, row in enumerate(rows):
        if _could_name(row.cells, profile, below_words=bool(stack)):
            apart = at > 0 and row.line > _last_line(rows[at - 1]) + 1
            if data and not _starts_afresh(rows, at, stack, profile, apart):
                break
            if data or (apart and not (stack and is_units(row.cells))):
                stack, data = [], 0
            stack.append(row)
        elif profile.count(row.cells, Role.VALUE):
            data += 1
            recent = rows[at - (0 if stack else 9) : at + 1]
            if data > _LONGEST_PREAMBLE_TABLE and all(
                looks_like_data(one.cells, profile) for one in recent
            ):
                break
    return _best(stack, profile) if stack else None


def _all_recur(first: Row, rows: list[Row]) -> bool:
    """In a table of words, a row whose every cell is a level of its column is data."""
    below = [row.cells for row in rows if row.line > first.line and row.cells != first.cells]
    return all(
        any(cells[at : at + 1] == [cell] for cells in below) for at, cell in enumerate(first.cells)
    )


def without_settings(rows: list[Row]) -> list[Row]:
    """Skips an opening list of “name, value” lines, which may be longer than the table."""
    pairs: list[bool] = []  # For each so far, whether its value is a number.
    for at, row in enumerate(rows):
        roles = [role(cell) for cell in row.cells if cell.strip()]
        if len(roles) > 1 and set(roles) == {Role.WORD} and any(pairs):
            below = [[role(cell) for cell in one.cells] for one in rows[at + 1 : at + 5]]
            table = sum(Role.VALUE in one and len(one) >= len(roles) for one in below) > 1
            # A table of two columns has names on top, and only there.
            listing = row.line > _last_line(rows[at - 1]) + 1 and (pairs[0] or not all(pairs[1:]))
            if table and (len(roles) > 2 or listing):
                return rows[at:]
        if len(roles) > 2 or roles[:1] != [Role.WORD]:
            # With no names after it, a long list that mixes words and numbers is still a list.
            unnamed = pairs.count(False) > 2 and pairs.count(True) > 1 and pairs[-1]
            return rows[at:] if unnamed and roles[:1] == [Role.VALUE] else rows
        pairs += [roles[1] is Role.VALUE] if len(roles) == 2 else []
    return rows


def looks_like_data(cells: Sequence[str], profile: Profile) -> bool:
    """As wide as the table, give or take missing cells, and with a number in the right place."""
    filled = sum(bool(cell.strip()) for cell in cells)
    wide = len(cells) >= profile.fields and 2 * filled > len(profile.used)
    if 0 in profile.numeric and role(cells[0]) is Role.WORD:
        return False  # A setting with a value for each channel.
    return wide and profile.count(cells, Role.VALUE) > profile.count(cells, Role.WORD)


def describes(cells: Sequence[str], profile: Profile) -> bool:
    """Whether a row just below the names gives units or descriptions, and is no odd first row."""
    words = {at: cell for at, cell in enumerate(cells) if role(cell) is Role.WORD}
    over_numbers = [cell for at, cell in words.items() if at in profile.numeric]
    if values := sum(role(cell) is Role.VALUE for cell in cells):
        # A unit may be 1 or 1000.
        return (len(over_numbers) > values and is_units(over_numbers)) or numbers_describe(
            cells, profile
        )
    if not over_numbers:
        return False
    if is_units(over_numbers) or names_first_column(cells, profile):
        return True
    unlike_data = len(set(over_numbers)) > 1 or not words.keys() & profile.wordy
    return unlike_data and 2 * len(over_numbers) >= len(profile.numeric) and len(words) > 1


def names_first_column(cells: Sequence[str], profile: Profile) -> bool:
    """Below several rows of names, pandas gives the first column's name a row of its own."""
    alone = len(cells) == profile.fields > 2 and not "".join(cells[1:]).strip()
    return alone and 0 in profile.numeric and role(cells[0]) is Role.WORD


def _last_line(row: Row) -> int:
    return row.line + sum(cell.count("\n") for cell in row.cells)


def _distinct(cells: Sequence[str]) -> int:
    return len({tidy(cell) for cell in cells} - {""})


def _could_name(cells: Sequence[str], profile: Profile, *, below_words: bool) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    one_short = len(cells) == profile.fields - 1
    # Only a column of row names may be nameless in a table of two columns.
    if len(filled) == 1 and len(profile.used) > 1 and cells[0].strip():
        quoted_rows = one_short and profile.rows[0][0].strip() == "1"
        return quoted_rows and " " not in cells[0]
    if 3 * len(filled) < len(profile.used) and len(filled) < 3:
        return False
    aligned = ["", *cells] if one_short and 0 not in profile.numeric else cells
    words, values = profile.count(aligned, Role.WORD), profile.count(aligned, Role.VALUE)
    if profile.numeric == {0} and not aligned[0].strip() and len(filled) >= len(profile.used) - 1:
        return not below_words and all(row[0].strip() for row in profile.rows)  # Row names.
    if words and (words > values or (words == values and not _is_setting(cells, profile))):
        return True
    if words > 1 and not below_words and _distinct(cells) == len(filled) >= len(profile.used):
        return True  # Some names may be numbers, but a first row seldom has two stray cells.
    years = sum(map(is_year, filled))  # They may leave gaps for flags, or for a group row's names.
    full = len(filled) >= len(profile.used) - 1 or 2 * years > max(2, len(profile.numeric))
    return full and numbers_as_names(aligned, profile, below_words=below_words)


def _is_setting(cells: Sequence[str], profile: Profile) -> bool:
    """A word and a number, as in “Gain, 5” or a row with a stray cell, but not “x, 2020”."""
    values = [cell.strip() for cell in cells if role(cell) is Role.VALUE]
    return len(values) == 1 and not is_year(values[0])


def _starts_afresh(
    rows: list[Row], at: int, stack: list[Row], profile: Profile, apart: bool
) -> bool:
    """Whether the numbers above `rows[at]` were only a preamble to the table that it heads."""
    if any(row.cells == rows[at].cells for row in stack):
        return False
    start = rows.index(stack[-1]) + 1 if stack else 0
    above = sum(looks_like_data(row.cells, profile) for row in rows[start:at])
    if not above:
        return True
    following = rows[at + 1 : at + 2 + 2 * above]
    below = sum(profile.count(row.cells, Role.VALUE) > 0 for row in following)
    words_only = not profile.count(rows[at].cells, Role.VALUE) or not stack
    distinct = _distinct(rows[at].cells) >= len(profile.used) - (len(profile.used) > 2)
    return below > 2 * above - apart and words_only and distinct and (apart or not stack)


def _best(stack: list[Row], profile: Profile) -> Row:
    """Not a group row, which is sparse, nor a title with commas, nor the units."""
    padded = any(cell.startswith(" ") for cell in profile.rows[-1][1:])

    def fullness(row: Row) -> float:
        prose = not padded and any(cell.startswith(" ") for cell in row.cells[1:])
        setting = ":" in row.cells[0] or "=" in row.cells[0]
        uneven = len(row.cells) != profile.fields
        score = min(sum(bool(cell) for cell, _ in groupby(map(tidy, row.cells))), profile.fields)
        return score * 0.8 ** (prose + setting) * 0.89**uneven

    named = [row for row in stack[:-1] if not is_units(row.cells)] or stack[:1]
    if len(stack) > 1 and not is_units(stack[-1].cells):
        named.append(stack[-1])
    most = max(map(fullness, named))
    full = [row for row in named if fullness(row) >= 0.9 * most]
    for lower in named[named.index(full[0]) + 1 :][:1]:
        if _spans_over(full[0].cells, lower.cells):
            return lower
    if len(profile.used) > 2 or profile.wordy:
        return full[0]
    # Above two columns of numbers, “Station, Oxford” looks like names. Descriptions are longer.
    last = full[-1]
    wordier = len(full) > 1 and all(" " in cell.strip() for cell in last.cells if cell)
    return full[-2] if wordier and len("".join(last.cells)) > len("".join(full[-2].cells)) else last


def _spans_over(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether the upper row has merged cells: a word and a gap above two names of the lower."""
    pairs = [(role(above), bool(cell.strip())) for above, cell in zip(upper, lower, strict=False)]
    return ((Role.WORD, True), (Role.BLANK, True)) in pairwise(pairs)
