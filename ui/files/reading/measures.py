"""Units of measure, in a row below the names or after every number of a column."""

import re
from collections.abc import Sequence

from ui.files.reading.numbers import tidy
from ui.files.reading.roles import Role, role

_MEASURE = (
    r"(?:°\s?[CFK]?|deg ?[CF]|[kcmµunM]?(?:[mgslLVAWJN]|Pa|Hz|mol|Ω)|hPa|dB|rpm|psi|bar"
    r"|kWh|kcal|h|hrs?|min|secs?"
    r"|lbs?|oz|in|ft|mph|mpg|bpm|ppm|yrs?|years|months|days|hours|minutes|seconds|met(?:re|er)s"
    r"|inches|pounds|dollars|grams|percent|counts|units?|1(?=/))(?:\^?[23²³])?(?:[/·*]\S+)?"
)
_TYPE = r"(?i:double|float|int(?:eger)?|num(?:eric|ber)|real|continuous|string)"
_UNIT = re.compile(
    rf"[(\[].*[)\]]|{_TYPE}|(?:in )?(?:[%KCF]|(?:[$€£]|USD|EUR|GBP)(?: ?[a-z]+)?|{_MEASURE})"
)
_QUANTITY = re.compile(rf"[-−+]?[\d.,]+ ?({_MEASURE})")


def is_units(cells: Sequence[str]) -> bool:
    words = [tidy(cell) for cell in cells if role(cell) is Role.WORD]
    return 2 * sum(_UNIT.fullmatch(word) is not None for word in words) > len(words)


def common_unit(levels: Sequence[str]) -> str | None:
    """The unit, if three or more levels are a number with it and no other is a word."""
    unit, found = None, 0
    for level in levels:
        if match := _QUANTITY.fullmatch(level):
            if unit not in (None, match[1]):
                return None
            unit, found = match[1], found + 1
        elif role(level) is Role.WORD:
            return None
    return unit if found > 2 else None
