"""Frozen dataclasses to and from JSON's values, led by their type hints.

A file can only choose among the types that the hints name, so reading one runs nothing else.
"""

import math
from collections.abc import Mapping
from dataclasses import MISSING, fields
from enum import EnumType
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
_RECORD_MARK = "__dataclass_fields__"
_UNBOUNDED = [{TAG: "inf"}, {TAG: "-inf"}, {TAG: "nan"}]


class ShapeError(PlumblineError):
    """The data aren't what the hints ask for. The message is a clause that names the place."""


class _Shape:
    """What a hint allows, worked out once."""

    def __init__(self, hint: Any) -> None:
        options: Any = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        self.plain = {each for each in options if each in (str, int, float, bool, NoneType)}
        self.records = {each.__name__: each for each in options if hasattr(each, _RECORD_MARK)}
        enums: list[Any] = [each for each in options if isinstance(each, EnumType)]
        self.words: dict[str, Any] = {str(member): member for each in enums for member in each}
        parts = next((get_args(each) for each in options if get_origin(each) is tuple), ())
        self.repeats = ... in parts
        self.items = parts[:1] if self.repeats else parts


@cache
def _shape(hint: Any) -> _Shape:
    return _Shape(hint)


@cache
def _fields(record: Any) -> dict[str, _Shape]:
    hints = get_type_hints(record)
    return {field.name: _shape(hints[field.name]) for field in fields(record) if field.init}


@cache
def _required(record: Any) -> set[str]:
    return {f.name for f in fields(record) if f.default is f.default_factory is MISSING}


def _item_shapes(shape: _Shape, length: int) -> list[_Shape]:
    return [*map(_shape, shape.items)] * (length if shape.repeats else 1)


def encode(value: Any, hint: Any, apart: Apart) -> Any:
    return _encoded(value, _shape(hint), apart)


def _encoded(value: Any, shape: _Shape, apart: Apart) -> Any:
    if hasattr(value, _RECORD_MARK):
        record: Any = type(value)
        data = {
            name: _encoded(getattr(value, name), part, apart)
            for name, part in _fields(record).items()
            if (record, name) not in apart
        }
        return {TAG: record.__name__} | data if len(shape.records) > 1 else data
    if isinstance(value, tuple | list):
        parts = zip(value, _item_shapes(shape, len(value)), strict=True)
        return [_encoded(item, part, apart) for item, part in parts]
    if isinstance(value, float) and not math.isfinite(value):
        return {TAG: repr(float(value))}
    return value.item() if hasattr(value, "item") else value  # numpy's own numbers


def decode(data: Any, hint: Any, apart: Apart, place: str) -> Any:
    return _decoded(data, _shape(hint), apart, place)


def _decoded(data: Any, shape: _Shape, apart: Apart, place: str) -> Any:
    if isinstance(data, list):
        if shape.items and len(shapes := _item_shapes(shape, len(data))) == len(data):
            parts = zip(data, shapes, strict=True)
            return tuple([_decoded(item, part, apart, place) for item, part in parts])
    elif isinstance(data, dict):
        if float in shape.plain and data in _UNBOUNDED:
            return float(data[TAG])
        tag = data.get(TAG, next(iter(shape.records)) if len(shape.records) == 1 else "")
        if isinstance(tag, str) and tag in shape.records:
            return _record(data, shape.records[tag], apart, place)
    elif (value := _scalar(data, shape)) is not MISSING:
        return value
    raise ShapeError(f"“{place}” holds a value that it can't have")


def _scalar(data: Any, shape: _Shape) -> Any:
    kind, plain = type(data), shape.plain
    if isinstance(data, str):
        if data in shape.words:
            return shape.words[data]
        # Half of a surrogate pair is not text, and would stop every export.
        return data.encode("utf-8", "replace").decode() if str in plain else MISSING
    if kind is not int and kind is not float:
        return data if kind in plain else MISSING
    if kind is float and float in plain:
        return data if math.isfinite(data) else MISSING
    if not abs(data) < LARGEST_INTEGER or data != int(data):
        return MISSING
    return int(data) if int in plain else float(data) if float in plain else MISSING


def _record(data: dict[str, Any], record: Any, apart: Apart, place: str) -> Any:
    shapes = _fields(record)
    values = {name: value for (owner, name), value in apart.items() if owner is record}
    for name, item in data.items():
        if name in shapes and name not in values:
            values[name] = _decoded(item, shapes[name], apart, f"{place}.{name}")
        elif name != TAG:
            raise ShapeError(f"“{place}” has the unknown field “{shortened(name)}”")
    if lacking := _required(record) - values.keys():
        raise ShapeError(f"“{place}” lacks “{min(lacking)}”")
    return record(**values)
