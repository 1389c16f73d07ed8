"""A column's kind: the first guess, and changing it."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from model.arrays import Floats
from model.calendar import compact_dates, days_since_epoch
from model.errors import PlumblineError
from model.expression.values import Numbers, number_levels
from model.table import MISSING_CODE, Column, Kind

_GLANCE = 1000
_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)
_DATE_RANGE = ((datetime.min - _EPOCH).days, (datetime.max - _EPOCH).days)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def guess_kind(column: Column) -> Kind:
    """Two values are binary if they are text or 0 and 1. Mostly distinct text is a label."""
    values = column.values
    if column.levels is None:
        zero_one = _only_zero_one(values[:_GLANCE]) and _only_zero_one(values)
        both = zero_one and (values == 0).any() and (values == 1).any()
        return Kind.BINARY if both else Kind.CONTINUOUS
    levels, filled = len(column.levels), np.count_nonzero(values != MISSING_CODE)
    if levels == 2:
        return Kind.BINARY
    # In a short table, half of the cells differ even when every level comes twice.
    mostly_distinct = levels > filled / 2 and (levels > 10 or levels == filled > 2)
    return Kind.LABEL if mostly_distinct else Kind.UNORDERED


def change_kind(column: Column, kind: Kind) -> Column:
    """The same cells as another kind, or an error that says why they can't be."""
    if kind is column.kind:
        return column
    if column.refusal:
        raise PlumblineError(column.refusal)
    if kind is Kind.BINARY:
        return _as_binary(column)
    if kind in (Kind.CONTINUOUS, Kind.DATE):
        return _as_numbers(column, kind)
    return replace(_as_text(column), kind=kind)


def _only_zero_one(values: Floats) -> bool:
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


def _as_binary(column: Column) -> Column:
    distinct = len(np.unique(column.values[~column.missing]))
    if distinct != 2:
        raise PlumblineError(
            f"“{column.name}” can't be binary: that takes two different values, "
            f"and it has {distinct:,}."
        )
    if column.is_numeric and _only_zero_one(column.values):
        return replace(column, kind=Kind.BINARY)
    return replace(_as_text(column), kind=Kind.BINARY)


def _as_text(column: Column) -> Column:
    if column.levels is not None:
        return column
    found = number_levels(Numbers(column.values, column.kind is Kind.DATE), f"“{column.name}”")
    return column.with_values(found.codes.astype(np.int32), levels=found.levels)


def _as_numbers(column: Column, kind: Kind) -> Column:
    if column.levels is not None:
        return _parsed(column, column.levels, kind)
    present = column.values[~column.missing]
    if kind is Kind.CONTINUOUS or not len(present):
        return replace(column, kind=kind)
    if (present == np.round(present)).all() and present.min() >= 1000 and present.max() <= 2999:
        days = days_since_epoch(column.values, np.ones(len(column)), np.ones(len(column)))
        note = f"The years in “{column.name}” were taken as 1 January."
        return column.with_values(days, kind=kind, notes=(*column.notes, note))
    if (compact := compact_dates(column.values)) is not None:
        note = f"The numbers in “{column.name}” were taken as year, month and day."
        return column.with_values(compact, kind=kind, notes=(*column.notes, note))
    if present.min() < _DATE_RANGE[0] or present.max() > _DATE_RANGE[1]:
        raise PlumblineError(
            f"“{column.name}” can't be dates: its numbers are too large for days since 1970-01-01."
        )
    note = f"The numbers in “{column.name}” were taken as days since 1970-01-01."
    return replace(column, kind=kind, notes=(*column.notes, note))


def _parsed(column: Column, levels: tuple[str, ...], kind: Kind) -> Column:
    """Levels that spell a number or date become it; two or ordered levels are counted off."""
    parse = _level_date if kind is Kind.DATE else _level_number
    numbers = np.array([*map(parse, levels), np.nan])
    lost = [level for level, value in zip(levels, numbers, strict=False) if np.isnan(value)]
    noun = "dates" if kind is Kind.DATE else "numbers"
    if not lost:
        notes = []
    elif kind is Kind.CONTINUOUS and column.kind in (Kind.BINARY, Kind.ORDERED):
        numbers[:-1] = np.arange(len(levels)) + (column.kind is Kind.ORDERED)
        first = ", ".join(f"{level} = {numbers[at]:g}" for at, level in enumerate(levels[:6]))
        notes = [
            f"The levels of “{column.name}” were numbered: {first}{', …' * (len(levels) > 6)}."
        ]
    elif len(lost) < len(levels):
        cells = np.count_nonzero(np.isnan(numbers[column.values]) & ~column.missing)
        notes = [
            f"In “{column.name}”, cells that are not {noun}, such as “{lost[0]}”, "
            f"count as missing ({cells:,} in all)."
        ]
    else:
        raise PlumblineError(f"“{column.name}” can't be {noun}: it holds text such as “{lost[0]}”.")
    return column.with_values(
        numbers[column.values], kind=kind, levels=None, notes=(*column.notes, *notes)
    )


def _level_number(level: str) -> float:
    return float(level) if _NUMBER.fullmatch(level) else np.nan


def _level_date(level: str) -> float:
    try:
        return (datetime.fromisoformat(level).replace(tzinfo=None) - _EPOCH) / _DAY
    except ValueError:
        return np.nan
