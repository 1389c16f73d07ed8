"""Numbers as people write them: either decimal mark, thousands marks, currency, percentages."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from model.arrays import Floats
from ui.files.reading.shapes import Shaped, integer

MARKS = (".", ",")
_LONGEST = 400
_EXACT_DIGITS = 15
_MONEY = (
    r"(?:[A-Z]{1,2}\$|[$¢£¥\u20a0-\u20bf]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|BRL"
    r"|NZD|HKD|SGD|ZAR|MXN|CZK|HUF|RUB|KRW|TRY|kr\.?|zł|Kč|Rs\.?|Ft|Fr\.|[円元원])"
)
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒－", "-"))
# Excel pads the dash that stands for zero to the width of two decimals.
_ACCOUNTING_ZERO = re.compile(rf"\s*(?:{_MONEY}\s*-\s*|-\s*{_MONEY}\s*)| *- {{3}}")


def _pattern(mark: str, thousands: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?:'|="|=)?
        (?P<before>[-+(]?\ ?(?:(?P<money>{_MONEY}|%)\ ?[-+(]?\ ?)?)
        (?=[{mark}]?0)
        (?P<whole>0{{1,3}}(?P<group>[{thousands}\ '’])(?:000(?P=group))*000|0{{1,2}}(?:,00)+,000|0*)
        (?:[{mark}](?:--?|(?P<fraction>0*)))?  # 12,- is a round price.
        (?:[eEdD](?P<sign>[-+])(?P<power>0{{1,4}})|[eE](?P<bare_power>0{{1,4}}))?
        (?P<after>\)?\ ?(?P<unit>{_MONEY}|%)?[-)]?)['"]?""",
        re.VERBOSE,
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
# Footnote marks, and the letters of statistical offices: break, estimated, provisional, revised.
_FLAG = re.compile(
    r"(?<=[0%.)])(?: ?(?:[*†‡#]|\[\w{1,2}\]|\([beprBEPR]\))| [bepr][bdepu]{0,2}| # .*){1,4}\s*$"
)
_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)


def tidy(text: str) -> str:
    """Trimmed, with single spaces, composed accents and no invisible marks."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def _match(shape: str, mark: str) -> re.Match[str] | None:
    if len(shape) > _LONGEST:
        return None
    match = _PATTERNS[mark].fullmatch(tidy(shape).translate(_DASHES))
    if match is None:
        return None
    signs = match["before"] + match["after"]
    balanced = signs.count("(") == signs.count(")") and sum(map(signs.count, "+-(")) < 2
    return match if balanced else None


def unflagged(shape: str) -> str:
    """Without the footnote marks that follow a number, as in 25.9*, 6.2 p or 1,409[4]."""
    return _FLAG.sub("", shape) if len(shape) < 60 else shape


def is_number(shape: str) -> bool:
    return any(_match(shape, mark) for mark in MARKS) or _constant(shape) is not None


def _constant(shape: str) -> float | None:
    shape = shape.translate(_DASHES)
    if _INFINITY.fullmatch(shape.strip()):
        return -np.inf if "-" in shape else np.inf
    return 0.0 if _ACCOUNTING_ZERO.fullmatch(shape) else None


@dataclass(frozen=True)
class Numbers:
    """Texts read under each decimal mark, NaN where they are no number."""

    under: dict[str, Floats]
    units: set[str] = field(default_factory=set)
    """The currency and percent signs seen, with "" for a number that has none."""
    dashes: list[int] = field(default_factory=list)
    """The texts that are a dash for zero."""
    flagged: list[int] = field(default_factory=list)
    """The texts that have a footnote mark after the number."""


def read_numbers(shapes: Iterable[Shaped], size: int) -> Numbers:
    numbers = Numbers({mark: np.full(size, np.nan) for mark in MARKS})
    for cells in shapes:
        constant = None if "0" in cells.shape else _constant(cells.shape)
        if constant == 0:
            numbers.dashes.extend(cells.positions.tolist())
        bare = unflagged(cells.shape)
        if bare != cells.shape and is_number(bare):
            numbers.flagged.extend(cells.positions.tolist())
        for mark, values in numbers.under.items():
            if constant is not None:
                values[cells.positions] = constant
            elif match := _match(bare, mark):
                values[cells.positions] = _values(cells, match)
                numbers.units.add(match["money"] or match["unit"] or "")
    return numbers


def _values(cells: Shaped, match: re.Match[str]) -> Floats:
    digits = cells.digits(match, "whole")
    if places := len(match["fraction"] or ""):
        digits = np.hstack([digits, cells.digits(match, "fraction")])
    power = "power" if match["power"] else "bare_power"
    if digits.shape[1] <= _EXACT_DIGITS and not match[power]:
        values = integer(digits) / 10.0**places  # Both are exact, so this rounds once.
    else:
        powers = cells.integer(match, power) * (-1 if match["sign"] == "-" else 1) - places
        wholes = np.ascontiguousarray(digits).view(f"S{digits.shape[1]}").ravel().tolist()
        spelled = zip(wholes, powers.tolist(), strict=True)
        values = np.array([float(b"%se%d" % pair) for pair in spelled])
    if match["group"]:
        values[digits[:, 0] == ord("0")] = np.nan  # 0,125 is never 125.
    signs = match["before"] + match["after"]
    return -values if "-" in signs or "(" in signs else values
