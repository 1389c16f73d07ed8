"""Dates and times in their usual spellings, as days since 1970-01-01."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from model.arrays import Floats, Integers
from model.calendar import days_since_epoch
from ui.files.reading.numbers import tidy
from ui.files.reading.shapes import Shaped

_MONTH_NAMES = (
    "january januar janvier enero janeiro gennaio januari jänner",
    "february februar février febrero fevereiro febbraio februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dezembro dicembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"
}
_ZONES = {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_ZONES |= {"bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9, "aest": 10, "aedt": 11}
_CENTURY = 36_525
_FAR_OFF = 24_106
"""The first day of 2036."""
_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_YEAR, _DAY = r"'?(?P<year>0000|00)", r"(?P<day>00?)(?:st|nd|rd|th|er)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_CLOCK = (
    r"(?P<hour>00?)(?::(?P<minute>00)(?::(?P<second>00)(?:[.,](?P<part>0{1,12}))?)?|(?= ?[ap]))"
    rf" ?(?:(?P<half>[ap])\.?m\.?)? ?(?:z|utc|gmt|(?P<named_zone>{'|'.join(_ZONES)}))?"
    r" ?(?:(?P<east>[-+])(?P<zone>(?:00|(?<=[ct][-+])0)(?::?00)?))?"
)
_CALENDARS = (
    r"(?P<year>0000)(?P<gap>[-/. ])(?P<month>00?)(?P=gap)(?P<day>00?)",
    rf"(?P<first>00?)(?P<gap>[-/]|\. ?)(?P<next>00?)(?P=gap){_YEAR}",
    rf"{_DAY}(?:[-/ ]|\. ?| of | de )?{_NAME}(?:[-/ ]|, | de )?{_YEAR}",
    rf"{_NAME}[-/ ]?{_DAY}(?:[-/ ]|, ?){_YEAR}",
    rf"(?P<year>0000)[-/ ]{_NAME}[-/ ]{_DAY}",
    r"(?P<year>0000)[.年년] ?(?P<month>00?)[.月월] ?(?P<day>00?)[.日일]",
)
_PERIODS = (
    r"(?P<year>0000)(?:[-/]|[- ]?m)(?P<month>00)",
    r"(?P<year>0000)m(?P<month>0)",
    r"(?P<month>00?)[-/](?P<year>0000)",
    rf"{_NAME}(?:[-/ ]|, )?{_YEAR}",
    rf"(?P<year>0000)[-/ ]{_NAME}",
    r"(?P<year>0000)[-/ :]?q(?P<quarter>0)",
    r"q(?P<quarter>0)[-/ ](?P<year>0000)",
)
_SPELLINGS = (
    *(rf"{_WEEKDAY}{calendar}(?:(?:[t_:]|,? | at ){_CLOCK})?" for calendar in _CALENDARS),
    *_PERIODS,
    rf"(?P<year>0000)(?P<month>00)(?P<day>00)[t ]{_CLOCK.replace('(?::', '(?::?')}",
    rf"{_WEEKDAY}{_NAME} {_DAY} {_CLOCK} (?P<year>0000)",
    _CLOCK,
    r"(?P<minute>00?):(?P<second>00)[.,](?P<part>0{1,12})",
)


class Trait(Enum):
    """What a spelling leaves open, or makes the reader assume."""

    SHORT_YEAR = auto()
    MONTH_AND_NUMBER = auto()
    PERIOD = auto()
    CLOCK_ONLY = auto()
    MINUTES = auto()
    DAY_OR_MONTH = auto()
    DOTTED = auto()
    ZONE = auto()


@dataclass(frozen=True)
class Dates:
    """Texts read with the day first (True) and the month first, NaN where they are no date."""

    under: dict[bool, Floats]
    traits: set[Trait] = field(default_factory=set)


@lru_cache(maxsize=4096)
def _match(shape: str) -> re.Match[str] | None:
    if len(shape) > 60 or "0" not in shape:
        return None
    text = tidy(shape).lower()
    if re.fullmatch(r"[-+]?0*[.,]?0*", text) or not re.search(
        r"0000[-/. :tmq0年년]|[-/. ,a-z]0000$|0:00|0 ?[ap]\.?m|0[-/.] ?00?[-/.]|[^\W\d]{3}\W*0",
        text,
    ):
        return None  # Most words end here, which spares compiling the spellings.
    for spelling in _SPELLINGS:
        match = re.fullmatch(spelling, text)
        if match and match.groupdict().get("name", "may") in _MONTHS:
            return match
    return None


def is_date(shape: str) -> bool:
    return _match(shape) is not None


def read_dates(shapes: Iterable[Shaped], size: int) -> Dates:
    dates = Dates({order: np.full(size, np.nan) for order in (True, False)})
    short_clocks, short_years = [], []
    for cells in shapes:
        if match := _match(cells.shape):
            found = {name for name, text in match.groupdict().items() if text}
            time = _time(cells, match) if "hour" in found or "minute" in found else 0.0
            for order, days in zip((True, False), _days(cells, match, found), strict=True):
                dates.under[order][cells.positions] = days + time
            dates.traits.update(_traits(match, found))
            if "hour" in found and not found & {"year", "second", "half"}:
                short_clocks.append(cells.positions)
            if "year" in found and len(match["year"]) == 2:
                short_years.append(cells.positions)
    for days in dates.under.values() if short_years else ():
        _close_century(days, np.concatenate(short_years))
    if any((dates.under[True][positions] > 1).any() for positions in short_clocks):
        for days in dates.under.values():
            days[np.concatenate(short_clocks)] /= 60
        dates.traits.add(Trait.MINUTES)
    return dates


def _close_century(days: Floats, positions: Integers) -> None:
    """Births in 55, 61, 72 and 80 are of one century, though 55 alone would be 2055."""
    known = np.unique(days[positions][~np.isnan(days[positions])])
    if len(known) > 1 and known[-1] > _FAR_OFF:
        gaps = np.diff(known)
        if gaps.max() > _CENTURY - (known[-1] - known[0]):
            days[positions] -= _CENTURY * (days[positions] > known[gaps.argmax()])


def _days(cells: Shaped, match: re.Match[str], found: set[str]) -> tuple[Floats, Floats]:
    ones = np.ones(len(cells.positions))
    if "year" not in found:
        return 0 * ones, 0 * ones
    year = cells.integer(match, "year")
    if len(match["year"]) == 2:
        year += np.where(year < 69, 2000, 1900)
    if "first" in found:
        first, second = cells.integer(match, "first"), cells.integer(match, "next")
        return days_since_epoch(year, second, first), days_since_epoch(year, first, second)
    if "name" in found:
        month = _MONTHS[match["name"]] * ones
    elif "quarter" in found:
        month = 3 * cells.integer(match, "quarter") - 2
    else:
        month = cells.integer(match, "month")
    days = days_since_epoch(year, month, cells.integer(match, "day") if "day" in found else ones)
    return days, days


def _time(cells: Shaped, match: re.Match[str]) -> Floats:
    minute, second, part = (cells.integer(match, name) for name in ("minute", "second", "part"))
    second += part / 10 ** len(match["part"] or "")
    if "hour" not in match.re.groupindex:  # A stopwatch's 1:23.4.
        return np.where(second < 60, (minute * 60 + second) / 86_400, np.nan)
    hour, zone = cells.integer(match, "hour"), cells.integer(match, "zone")
    latest = 12 if match["half"] else 24 if "year" in match.re.groupindex else 99  # A duration.
    valid = (minute < 60) & (second < 61) & (hour <= latest)
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "p")
    if match["zone"]:
        ahead = zone * 60 if len(match["zone"]) <= 2 else zone // 100 * 60 + zone % 100
        minute -= ahead if match["east"] == "+" else -ahead
    minute -= 60 * _ZONES.get(match["named_zone"], 0)
    seconds = hour * 3600 + minute * 60 + second
    return np.where(valid, seconds / 86_400, np.nan)


def _traits(match: re.Match[str], found: set[str]) -> set[Trait]:
    short_year = "year" in found and len(match["year"]) == 2
    period = "year" in found and not found & {"day", "first"}
    holds = {
        Trait.SHORT_YEAR: short_year,
        Trait.MONTH_AND_NUMBER: short_year and period,
        Trait.PERIOD: period,
        Trait.CLOCK_ONLY: "year" not in found,
        Trait.DAY_OR_MONTH: "first" in found,
        Trait.DOTTED: "first" in found and "." in match["gap"],
        Trait.ZONE: bool(found & {"zone", "named_zone"}),
    }
    return {trait for trait, true in holds.items() if true}
