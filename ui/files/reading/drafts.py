"""Step 7: each column's cells as numbers or dates. One spelling holds for a whole column."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from model.arrays import Floats, Integers, Mask
from model.table import Kind
from ui.files.reading.dates import Dates, Trait, is_date, read_dates
from ui.files.reading.grid import Cells, Grid
from ui.files.reading.notes import quoted, setting
from ui.files.reading.numbers import MARKS, Numbers, read_numbers
from ui.files.reading.roles import Role, role
from ui.files.reading.shapes import by_shape
from ui.files.source import ReadOptions

MARK_NAMES = {".": "point", ",": "comma"}
_GLANCE = 200
_Way = TypeVar("_Way", str, bool)
_ASSUMED = {
    Trait.PERIOD: "In {}, a month or quarter counts as its first day.",
    Trait.CLOCK_ONLY: "In {}, times without a date are counted in days: 12:00:00 is 0.5.",
    Trait.MINUTES: "In {}, times of two parts go past 24:00, so they are minutes and seconds.",
    Trait.ZONE: "In {}, times with a zone were converted to UTC.",
}


@dataclass
class Draft:
    """A column that is still in its slots, and may yet turn out to be text."""

    cells: Cells
    spelled: Integers = field(default_factory=lambda: np.empty(0, np.intp))
    """The slots that hold text."""
    numbers: Numbers | None = None
    dates: Dates | None = None
    values: Floats | None = None
    """For each slot. None for a column of text."""
    kind: Kind = Kind.CONTINUOUS
    guesses: list[str] = field(default_factory=list)
    """Notes, with {} for the column's name."""
    refusal: str = ""
    unclear_dates: bool = False

    def example(self, among: Mask) -> str:
        """One of the chosen texts, ready for a sentence that is formatted later."""
        return quoted(self.cells.texts[int(among.argmax())]).replace("{", "(").replace("}", ")")

    def weight(self, among: Mask) -> int:
        """How many cells hold the chosen texts."""
        return int(np.count_nonzero(among[self.cells.codes[self.spelled]])) if among.any() else 0

    def settle(self, values: Floats) -> None:
        """Takes a value for each text."""
        numbers = self.cells.numbers
        self.values = np.full(len(self.cells.codes), np.nan) if numbers is None else numbers
        self.values[self.spelled] = values[self.cells.codes[self.spelled]]


def make_drafts(grid: Grid, options: ReadOptions) -> tuple[list[Draft], str]:
    """The columns, and the decimal mark that most of the file uses."""
    drafts = [_draft(cells) for cells in grid.columns]
    marks, usual = _choose_marks(drafts, grid.separator, options.decimal)
    again = [
        at
        for at, draft in enumerate(drafts)
        if draft.cells.numbers is not None
        and (draft.dates or marks.get(at, grid.parsed_with) != grid.parsed_with)
    ]
    if again:
        grid.spell_out(again)
        for at in again:
            drafts[at] = _draft(grid.columns[at])
        marks, usual = _choose_marks(drafts, grid.separator, options.decimal)
    orders = [_votes(draft, draft.dates.under) for draft in drafts if draft.dates]
    shown = {votes.most_common(1)[0][0] for votes in orders if votes}
    for at, draft in enumerate(drafts):
        if draft.dates:
            _settle_dates(draft, draft.dates, options.day_first, shown)
        elif draft.numbers:
            draft.settle(draft.numbers.under[marks.get(at, usual)])
    return drafts, usual


def _draft(cells: Cells) -> Draft:
    texts = cells.texts
    if len(texts) > _GLANCE and _plainly_text(cells):
        return Draft(cells)
    shapes = list(by_shape(texts))
    numbers = read_numbers(shapes, len(texts))
    unread = np.isnan(numbers.under["."]) & np.isnan(numbers.under[","])
    dates = read_dates(shapes, len(texts)) if any(is_date(one.shape) for one in shapes) else None
    dated = ~(np.isnan(dates.under[True]) & np.isnan(dates.under[False])) if dates else ~unread
    if cells.numbers is None and unread.all() and not dated.any():
        return Draft(cells)
    draft = Draft(cells, cells.spelled(), numbers)
    if dates and draft.weight(dated) > draft.weight(~unread) + _parsed(cells):
        draft.numbers, draft.dates = None, dates
    return draft


def _parsed(cells: Cells) -> int:
    return 0 if cells.numbers is None else int(np.count_nonzero(~np.isnan(cells.numbers)))


def _plainly_text(cells: Cells) -> bool:
    """From a spread of its texts, which spares matching every shape of a million words."""
    step = len(cells.texts) // _GLANCE
    glance = cells.texts[::step]
    words = len({text for text in glance if role(text) is Role.WORD})
    if words < 3 or words < 1.5 * sum(role(text) is Role.VALUE for text in glance):
        return False
    # A few numbers may each fill many cells, so the slots have their say too.
    spread = cells.codes[:: len(cells.codes) // _GLANCE + 1].tolist()
    values = sum(role(cells.texts[code]) is Role.VALUE for code in spread) / len(spread)
    return words * step > 1.5 * _parsed(cells) and 3 * values < sum(map(bool, spread)) / len(spread)


def _votes(draft: Draft, under: dict[_Way, Floats]) -> Counter[_Way]:
    """For each of two ways to read a column, how many cells only that way can read."""
    (one, first), (other, second) = ((way, np.isnan(values)) for way, values in under.items())
    return +Counter({one: draft.weight(second & ~first), other: draft.weight(first & ~second)})


def _in_doubt(under: dict[_Way, Floats]) -> Mask:
    first, second = under.values()
    doubt: Mask = (first != second) & ~np.isnan(first) & ~np.isnan(second)
    return doubt


def _choose_marks(
    drafts: list[Draft], separator: str | None, asked: str | None
) -> tuple[dict[int, str], str]:
    """A column's own cells decide; failing that the other columns; failing that, habit."""
    numeric = {at: (draft, draft.numbers) for at, draft in enumerate(drafts) if draft.numbers}
    if asked:
        return dict.fromkeys(numeric, asked), asked
    votes = {at: _votes(draft, numbers.under) for at, (draft, numbers) in numeric.items()}
    marks = {at: max(MARKS, key=own.__getitem__) for at, own in votes.items() if own}
    usual = max(MARKS, key=list(marks.values()).count) if marks else None
    for at, (draft, numbers) in numeric.items():
        doubt = _in_doubt(numbers.under)
        draft.guesses.clear()
        draft.refusal = ""
        if not doubt.any() or (
            at in marks and (marks[at] == usual == "." or votes[at].total() > 2)
        ):
            continue
        text = draft.cells.texts[int(doubt.argmax())]
        written = "." if "." in text else ","
        others = {mark for place, mark in marks.items() if place != at and votes[place]}
        if at in marks and (not others or marks[at] in others or draft.weight(doubt) < 3):
            sure = bool(others) and marks[at] in others
        elif len(others) == 1:
            # Between commas, an unquoted 1.234 is never a thousand: whoever saved it used points.
            marks[at] = "." if separator == "," and written == "." else next(iter(others))
            sure = marks[at] == written and marks[at] in others
            sure |= marks[at] == "." and others == {"."}
        elif habit := _habit(numbers, doubt, written, separator):
            plain = separator != ";" and (separator is None or not _grouped(numbers, doubt, "."))
            marks[at], sure = habit, habit == written == "." and plain
        else:
            either = (f"{numbers.under[mark][doubt.argmax()]:.15g}" for mark in MARKS)
            draft.refusal = (
                f"In {{}}, {draft.example(doubt)} could be {' or '.join(either)}, and nothing in "
                f"the file shows which. Choose the decimal mark {setting('--decimal')}."
            )
            continue
        if not sure:
            value = f"{numbers.under[marks[at]][doubt.argmax()]:.15g}"
            draft.guesses.append(
                f"In {{}}, {draft.example(doubt)} was read as {value}, with a decimal "
                f"{MARK_NAMES[marks[at]]}. If that is wrong, choose the mark "
                f"{setting('--decimal')}."
            )
    return marks, usual or next(iter(marks.values()), ".")


def _habit(numbers: Numbers, doubt: Mask, written: str, separator: str | None) -> str | None:
    """For 1,234 or 1.234 alone. Money, 987 beside it, or commas between cells show thousands."""
    other = "," if written == "." else "."
    grouped = _grouped(numbers, doubt, written)
    if separator == ";":
        return other if grouped or numbers.units - {"", "%"} else written
    if separator == "\t" and written == "." and grouped:
        return None  # Pasted cells come between tabs in every country.
    if written == "," and "%" in numbers.units:
        return ","
    return "." if written == "." or grouped or separator == "," else None


def _grouped(numbers: Numbers, doubt: Mask, written: str) -> bool:
    plain = np.abs(numbers.under["."][~doubt])
    # Fuel costs $1.299, and those who count in dollars or pounds don't group with points.
    money = numbers.units - {"", "%"} - ({"$", "£"} if written == "." else set())
    return bool(money or ((plain >= 100).any() and not (plain >= 1000).any()))


def _settle_dates(draft: Draft, dates: Dates, asked: bool | None, shown: set[bool]) -> None:
    """`shown` is the orders that the file's date columns show of themselves."""
    votes, doubt = _votes(draft, dates.under), _in_doubt(dates.under)
    draft.kind, draft.unclear_dates = Kind.DATE, bool(doubt.any()) and len(votes) != 1
    order = votes.most_common(1)[0][0] if votes else True
    if draft.unclear_dates:
        if asked is not None:
            order = asked
        elif not votes and (len(shown) == 1 or Trait.DOTTED in dates.traits):
            order = next(iter(shown)) if len(shown) == 1 else True
            first = "day" if order else "month"
            draft.guesses.append(
                f"In {{}}, {draft.example(doubt)} was read with the {first} first."
            )
        elif not votes or 10 * votes[not order] > votes[order]:
            mixed = "mixes day-first and month-first dates, so" if votes else "doesn't show whether"
            draft.refusal = (
                f"{{}} {mixed} {draft.example(doubt)} "
                f"{'could be either' if votes else 'has the day or the month first'}. Choose "
                f"{setting('--day-first or --month-first')}."
            )
    days_of_month = Trait.MONTH_AND_NUMBER in dates.traits and not _counts_years(
        draft, dates.under[order]
    )
    if days_of_month or (Trait.PERIOD in dates.traits and _are_seasons(draft.cells.texts)):
        draft.dates, draft.kind, draft.refusal = None, Kind.CONTINUOUS, ""
        return
    draft.settle(dates.under[order])
    if Trait.CLOCK_ONLY in dates.traits and _passes_midnight(draft, dates.under[order]):
        draft.guesses.append(
            "In {}, the times run past midnight and start again at 0. For time elapsed, "
            "they need their dates."
        )
    known = ~np.isnan(dates.under[order])
    if Trait.SHORT_YEAR in dates.traits and known.any():
        day = np.datetime64(int(dates.under[order][known.argmax()] // 1), "D")
        draft.guesses.append(
            f"In {{}}, years have two digits: {draft.example(known)} was read as {day}."
        )
    draft.guesses += [note for trait, note in _ASSUMED.items() if trait in dates.traits]


def _passes_midnight(draft: Draft, days: Floats) -> bool:
    steps = np.diff(days[draft.cells.codes[draft.spelled]])
    back = steps[steps < 0]
    return bool(0 < 3 * len(back) <= len(steps) and (back < -0.5).all())


def _are_seasons(texts: list[str]) -> bool:
    """Whether “2010-11” is followed by “2011-12”, and so is no month."""
    found = filter(None, (re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", text) for text in texts[:1000]))
    steps = {match[0]: (int(match[2]) - int(match[1])) % 100 for match in found}
    return len(steps) > 1 and set(steps.values()) == {1}


def _counts_years(draft: Draft, days: Floats) -> bool:
    """Whether “Jan-21” is January 2021: then the month moves from row to row, not the number."""
    moves = np.abs(np.diff(days[draft.cells.codes[draft.spelled]]))
    past_any_day = np.nanmin(days) < 11_323 or np.nanmax(days) > 22_645  # Outside 2001 to 2031.
    return bool(past_any_day or np.count_nonzero(moves > 360) <= np.count_nonzero(moves > 0) / 2)
