"""Frozen dataclasses to and from JSON's values, led by their type hints.

A file can only choose among the types that the hints name, so reading one runs nothing else.
"""

import math
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from model.errors import PlumblineError
from ui.text.rows import shortened

TAG = "is"
"""Names the record where several may stand. Being a keyword, it is no field's name."""
LARGEST_INTEGER = 2**64
Apart = Mapping[tuple[type, str], object]
"""Fields that are kept out of the JSON, with the values that they get when it is read."""
_UNBOUNDED = [{TAG: "inf"}, {TAG: "-inf"}, {TAG: "nan"}]


class ShapeError(PlumblineError):
    """The data aren't what the hints ask for. The message is a clause that names the place."""


@cache
def _hints(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {field.name: hints[field.name] for field in fields(record) if field.init}


@cache
def _options(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _item_hints(hint: Any, length: int) -> tuple[Any, ...]:
    hints = get_args(hint)
    return hints[:1] * length if hints[-1] is ... else hints


def encode(value: Any, hint: Any, apart: Apart) -> Any:
    if is_dataclass(record := type(value)):
        data = {
            name: encode(getattr(value, name), part, apart)
            for name, part in _hints(record).items()
            if (record, name) not in apart
        }
        return {TAG: record.__name__} | data if sum(map(is_dataclass, _options(hint))) > 1 else data
    if isinstance(value, tuple | list):
        listed = next(option for option in _options(hint) if get_origin(option) is tuple)
        parts = zip(value, _item_hints(listed, len(value)), strict=True)
        return [encode(item, part, apart) for item, part in parts]
    if isinstance(value, float) and not math.isfinite(value):
        return {TAG: repr(float(value))}
    return value.item() if hasattr(value, "item") else value  # numpy's own numbers


def decode(data: Any, hint: Any, apart: Apart, place: str) -> Any:
    options = _options(hint)
    if isinstance(data, list):
        for option in options:
            if get_origin(option) is tuple:
                if len(hints := _item_hints(option, len(data))) != len(data):
                    break
                parts = zip(data, hints, strict=True)
                return tuple(decode(item, part, apart, place) for item, part in parts)
    elif data in _UNBOUNDED and float in options:
        return float(data[TAG])
    elif isinstance(data, dict):
        records: list[Any] = [option for option in options if is_dataclass(option)]
        for record in records:
            if data.get(TAG, record.__name__ if len(records) == 1 else "") == record.__name__:
                return _record(data, record, apart, place)
    elif (value := _scalar(data, options)) is not MISSING:
        return value
    raise ShapeError(f"“{place}” holds a value that it can't have")


def _scalar(data: Any, options: tuple[Any, ...]) -> Any:
    if isinstance(data, str):
        for option in options:
            if isinstance(option, type) and issubclass(option, StrEnum) and data in list(option):
                return option(data)
        # Half of a surrogate pair is not text, and would stop every export.
        return data.encode("utf-8", "replace").decode() if str in options else MISSING
    if isinstance(data, bool | NoneType):
        return data if type(data) in options else MISSING
    if not isinstance(data, int | float) or not abs(data) < math.inf:
        return MISSING
    if isinstance(data, float) and float in options:
        return data
    if data != int(data) or abs(data) >= LARGEST_INTEGER:
        return MISSING
    return int(data) if int in options else float(data) if float in options else MISSING


def _record(data: dict[str, Any], record: Any, apart: Apart, place: str) -> Any:
    hints = _hints(record)
    values = {name: value for (owner, name), value in apart.items() if owner is record}
    for name, item in data.items():
        if name in hints and name not in values:
            values[name] = decode(item, hints[name], apart, f"{place}.{name}")
        elif name != TAG:
            raise ShapeError(f"“{place}” has the unknown field “{shortened(name)}”")
    for field in fields(record):
        if field.name not in values and field.default is field.default_factory is MISSING:
            raise ShapeError(f"“{place}” lacks “{field.name}”")
    return record(**values)
