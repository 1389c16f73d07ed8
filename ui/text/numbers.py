"""Numbers and dates as people read and type them."""

import math
import re
from datetime import datetime, timedelta

from model.errors import PlumblineError
from model.table import Column, Kind

MINUS = "−"
UNDEFINED = "–"
EPOCH = datetime(1970, 1, 1)


def number(value: float | None, digits: int = 4, *, grouped: bool = True, pad: bool = False) -> str:
    """At least `digits` significant digits. `pad` keeps zeros, so live figures sit still."""
    if value is None or math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return "∞" if value > 0 else f"{MINUS}∞"
    if value == 0:
        return "0"
    size = int(f"{value:.{digits - 1}e}".partition("e")[2])
    if -5 < size < max(12, digits):
        text, power = f"{value:{',' if grouped else ''}.{max(0, digits - 1 - size)}f}", ""
    else:
        text, power = f"{value:.{digits - 1}e}".partition("e")[0], f"e{size}"
    if "." in text and not pad:
        text = text.rstrip("0").rstrip(".")
    return (text + power).replace("-", MINUS)


def p_value(value: float | None) -> str:
    if value == 0:
        return f"< 1e{MINUS}300"
    return number(value, 3)


def percent(share: float, digits: int = 3) -> str:
    return f"{number(100 * share, digits)}%"


def count(how_many: int, noun: str, plural: str = "") -> str:
    return f"{how_many:,} {noun if how_many == 1 else plural or noun + 's'}"


def date(days: float) -> str:
    """Days since 1970-01-01 as ISO text, with the time only if there is one."""
    try:
        moment = EPOCH + timedelta(milliseconds=round(days * 86_400_000))
    except (OverflowError, ValueError):
        return number(days)
    text = moment.isoformat(" ", "milliseconds").removesuffix(".000")
    return text.removesuffix(" 00:00:00")


def value_text(value: float, kind: Kind, digits: int = 15) -> str:
    """A value of a numeric column. Ungrouped, since it may be a year or a code."""
    return date(value) if kind is Kind.DATE else number(value, digits, grouped=False)


def cell_text(column: Column, position: int, computed_digits: int = 15) -> str:
    """A fraction of more than 14 digits is taken to be computed, and may be shown shorter."""
    value = column.cell(position)
    if not isinstance(value, float):
        return value or ""
    is_short = value.is_integer() or float(f"{value:.14g}") == value
    digits = 15 if is_short else min(15, computed_digits)
    return value_text(value, column.kind, digits) + " ?" * bool(column.refusal)


def typed_number(text: str) -> float:
    """A number as a person types it: 1234.5, 1 234,5, 1,234.5, −3, $12, 63%, 2e-3 or 3/4."""
    bare = re.sub(r"[\s'’$€£¥%]", "", text).replace(MINUS, "-").replace("–", "-")
    if bare.count("/") == 1:
        above, below = map(typed_number, bare.split("/"))
        bare = repr(above / below) if below else ""
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", bare) and not re.search("[$£¥]", text):
        raise PlumblineError(
            f"“{text.strip()}” could be {bare.replace(',', '')} or {bare.replace(',', '.')}. "
            "Type the one you mean."
        )
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", bare):
        bare = bare.replace(",", "")
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})", bare):
        bare = bare.replace(".", "")
    bare = bare.replace(",", ".")
    if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", bare) and math.isfinite(float(bare)):
        return float(bare)
    raise PlumblineError(f"“{text.strip()}” is not a number.")


def typed_value(text: str, kind: Kind) -> float:
    """A typed value of a numeric column: a number, or a date like 2024-01-31 09:30."""
    if kind is not Kind.DATE:
        return typed_number(text)
    try:
        return (datetime.fromisoformat(text.strip()) - EPOCH) / timedelta(days=1)
    except (ValueError, TypeError):
        raise PlumblineError(f"“{text.strip()}” is not a date like 2024-01-31.") from None
