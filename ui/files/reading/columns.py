"""Step 9: a column is numeric if most of its cells are numbers. The others are pointed out."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Integers, Mask
from model.calendar import compact_dates
from model.kinds import guess_kind
from model.table import MISSING_CODE, Column, Kind, place_in_order
from ui.files.reading.drafts import Draft
from ui.files.reading.levels import sorted_levels
from ui.files.reading.notes import listed, quoted, setting
from ui.files.reading.numbers import tidy
from ui.files.reading.roles import is_marker
from ui.files.reading.shapes import narrowed
from ui.text.numbers import count, number

FEW_LEVELS = 12
_STEP = 1 << 16
_SENTINEL = re.compile(r"-?99+(\.9+)?|-9")
_DATE_NAME = re.compile(
    r"(?i:(?<![a-z])(?<!to[-_. ])(?:date|datum|fecha|yyyymmdd)(?![a-z]))|[a-z](?<!To)Date\b"
)
_TIME_NAME = re.compile(
    r"(?i)(?:day|month|period|(?:date|year)?_?(?:time|month)|yyyymm|timestamp.*)"
)
_SPREADSHEET_EPOCH = 25_569
"""The number that spreadsheets give to 1970-01-01."""


def number_column(name: str, draft: Draft, kept: Mask, first_line: int) -> Column | None:
    """None if the column is text after all."""
    if draft.values is None:
        return None
    slots = draft.spelled[kept[draft.spelled] & np.isnan(draft.values[draft.spelled])]
    used, which = np.unique(draft.cells.codes[slots], return_inverse=True)
    texts = [tidy(draft.cells.texts[code]) for code in used.tolist()]
    stray = np.array([bool(text) and not is_marker(text) for text in texts], np.bool_)
    values = kept_rows(draft.values, kept)
    words = {text for text, odd in zip(texts, stray, strict=True) if odd}
    strays = np.flatnonzero(stray[which])
    if len(strays) and not _mostly_numbers(values, len(strays), words):
        return None
    shown = f"“{name}”"
    notes = [guess.format(shown) for guess in draft.guesses]
    if len(strays):
        cells = [
            f"{quoted(texts[which[at]])} on line {slots[at] + first_line}" for at in strays[:5]
        ]
        noun = "date" if draft.kind is Kind.DATE else "number"
        what = f"is not a {noun} and counts" if len(strays) == 1 else f"are not {noun}s and count"
        notes.append(
            f"In {shown}, {count(len(strays), 'cell')} {what} as missing: "
            f"{listed(cells, len(strays))}."
        )
    if markers := sorted(set(texts) - words - {"", "NA"}):
        notes.append(f"In {shown}, cells marked {listed(list(map(quoted, markers)))} are missing.")
    if draft.kind is Kind.DATE:
        return Column(name, Kind.DATE, values, None, tuple(notes), draft.refusal.format(shown))
    if dated := _numbers_as_dates(name, values):
        notes.append(f"In {shown}, the numbers were read as {dated[1]}.")
        return Column(name, Kind.DATE, dated[0], notes=tuple(notes))
    notes += _cautions(shown, draft, values)
    refusal = draft.refusal.format(shown)
    return with_guessed_kind(Column(name, Kind.CONTINUOUS, values, None, tuple(notes), refusal))


def kept_rows(values: NDArray[Any], kept: Mask) -> NDArray[Any]:
    """No copy where only closing rows were left out."""
    rows = int(np.count_nonzero(kept))
    return values[:rows] if kept[:rows].all() else values[kept]


def with_guessed_kind(column: Column) -> Column:
    return replace(column, kind=guess_kind(column))


def _numbers_as_dates(name: str, values: Floats) -> tuple[Floats, str] | None:
    """As numbers, 202012 and 202101 would be 89 apart."""
    dated = _DATE_NAME.search(name)
    if not dated and not _TIME_NAME.fullmatch(name):
        return None
    low, high = (end.reduce(values, initial=np.nan) for end in (np.fmin, np.fmax))
    if dated and low > 30_000 and high < 55_000:  # 1982 to 2050.
        return values - _SPREADSHEET_EPOCH, "a spreadsheet's dates"
    if (dated or (low > 18e6 and high < 21e6)) and (days := compact_dates(values)) is not None:
        return days, "year, month and day"
    for scale in (1e2, 1e4, 1e6):
        # From 1900, since seconds since 1970 also have ten digits, and start with 17 or 18.
        if low > 19e6 * scale and high < 21e6 * scale:
            clock = values % scale * (1e6 / scale)
            hour, minute, second = clock // 10_000, clock // 100 % 100, clock % 100
            days = compact_dates(values // scale)
            if days is not None and not ((hour > 24) | (minute > 59) | (second >= 60)).any():
                return days + (hour * 3600 + minute * 60 + second) / 86_400, "date and time"
    if "time" not in name.lower() and low >= 1 and high < 210_000 and low < high:
        spellings = [values, values * 100]  # 202403 and 2024.03.
        if dated or "month" in name.lower():  # 03.2024, which could be a pendulum's period.
            spellings.append(values % 1 * 1e6 + values // 1)
        for months in spellings:
            whole = np.round(months * 100 + 1, 3)
            recent = np.nanmin(whole) > 18e6 and np.nanmax(whole) < 21e6
            if recent and (days := compact_dates(whole)) is not None:
                return days, "year and month, each as its first day"
    return None


def _mostly_numbers(values: Floats, strays: int, words: set[str]) -> bool:
    present = values[~np.isnan(values)]
    if strays == 1 or 10 * strays <= len(present):
        return len(present) > strays
    different = len(np.unique(present))
    few = different + len(words) <= FEW_LEVELS and 2 * different <= len(present)
    if few and any(re.search(r"\d", word) for word in words) and strays > len(words):
        return False  # A scale such as 0, 1, 2, “3+”.
    return len(present) >= strays + (different < 2) or (len(words) <= 2 and different > FEW_LEVELS)


def _cautions(name: str, draft: Draft, values: Floats) -> list[str]:
    notes = []
    if draft.numbers and draft.numbers.dashes:
        notes.append(f"In {name}, an accounting dash counts as 0.")
    if draft.numbers and draft.numbers.flagged:
        example = quoted(tidy(draft.cells.texts[draft.numbers.flagged[0]]))
        notes.append(f"In {name}, footnote marks were taken off numbers such as {example}.")
    units = draft.numbers.units if draft.numbers else set()
    if len(units - {""}) > 1 or ("%" in units and ("" in units or draft.cells.numbers is not None)):
        signs = listed([quoted(unit) if unit else "no sign" for unit in sorted(units)])
        notes.append(f"{name} mixes numbers with {signs}. Each was taken as written.")
    spread = values[:: len(values) // _STEP + 1]
    for end in (np.fmin.reduce(spread, initial=0), np.fmax.reduce(spread, initial=0)):
        code = f"{end:.15g}"
        if _SENTINEL.fullmatch(code) and not ((values / end > 0.5) & (values != end)).any():
            notes.append(
                f"{name} holds {number(end, 9, grouped=False)}, which often stands for a missing "
                "value. It was kept as a number: filter it out if it is none."
            )
    return notes


def text_column(
    name: str, codes: Integers, texts: list[str], *, keep_na: bool
) -> tuple[Column, bool]:
    """The column of `texts[codes]`, and whether it has a bare NA."""
    uses = np.zeros(len(texts), np.int64)
    step = max(_STEP, len(texts))
    for start in range(0, len(codes), step):  # bincount would copy all codes to a wider type.
        uses += np.bincount(codes[start : start + step], minlength=len(texts))
    used = np.flatnonzero(uses)
    places, levels = sorted_levels(texts, used)
    has_na, missing_na = place_in_order("NA", levels) is not None, 0
    for missing in ("",) if keep_na else ("", "NA"):
        if (at := place_in_order(missing, levels)) is not None:
            missing_na = int(uses[used[places == at]].sum()) if missing else 0
            places = np.where(places == at, MISSING_CODE, places - (places > at))
            del levels[at]
    recode = np.full(len(texts), MISSING_CODE, np.int32)
    recode[used] = places
    if not levels:
        return Column(name, Kind.CONTINUOUS, np.full(len(codes), np.nan)), False
    notes = []
    if missing_na:
        cells = count(missing_na, "cell")
        notes.append(
            f"In “{name}”, NA counts as missing ({cells}). If it is a level, keep it "
            f"{setting('--keep-na')}."
        )
    column = with_guessed_kind(Column(name, Kind.UNORDERED, recode[codes], tuple(levels)))
    if column.kind is not Kind.LABEL:
        notes += _near_twins(name, levels)
    return replace(column, notes=tuple(notes)), has_na


def _near_twins(name: str, levels: list[str]) -> list[str]:
    """They stay apart, since “Aa” and “AA” may well differ, but a slip of typing is likelier."""
    first: dict[str, str] = {}
    for level in levels:
        if (twin := first.setdefault(narrowed(level).casefold().rstrip("."), level)) != level:
            return [f"In “{name}”, {quoted(twin)} and {quoted(level)} count as different levels."]
    return []
