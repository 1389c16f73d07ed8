"""Texts as sorted levels. A column of a million names must not hold up the fit."""

import re

import numpy as np

from model.arrays import Integers
from model.table import level_order
from ui.files.reading.numbers import tidy
from ui.files.reading.shapes import factorise

_MANY = 5000
_LONGEST_KEY = 64


def sorted_levels(texts: list[str]) -> tuple[Integers, list[str]]:
    """Each text's place among the distinct tidied texts, and those in `level_order`."""
    joined = "\0".join(texts)
    spaced = " " in joined and any(gap in f"\0{joined}\0" for gap in ("  ", " \0", "\0 "))
    if spaced or not joined.isascii() or re.search(r"[\t-\r\x1c-\x1f]", joined):
        texts = list(map(tidy, texts))
        joined = "\0".join(texts)
    if len(texts) > _MANY and max(map(len, texts)) <= _LONGEST_KEY:
        return _sorted_in_bulk(texts, joined)
    merged, distinct = factorise(texts)
    levels = list(level_order(distinct))
    return factorise(levels + distinct)[0][len(levels) :][merged], levels


def _sorted_in_bulk(texts: list[str], joined: str) -> tuple[Integers, list[str]]:
    """UTF-8 sorts as its characters do, so eight bytes at a time can be sorted as integers."""
    folded = joined.casefold()
    one_case = joined == folded or (joined.isascii() and joined == joined.upper())
    keys = _keys(folded) + ([] if one_case else _keys(joined.swapcase()))
    keys += [] if joined.isascii() else _keys(joined)  # “ß” and “ss” agree in both of those.
    order = np.lexsort(keys[::-1]) if len(keys) > 1 else np.argsort(keys[0])
    new = np.zeros(len(texts), np.bool_)
    new[0] = True
    for key in keys:
        new[1:] |= np.diff(key[order]) != 0
    places = np.empty(len(texts), np.int32)
    places[order] = np.cumsum(new) - 1
    return places, np.array(texts, object)[order[new]].tolist()


def _keys(joined: str) -> list[Integers]:
    cells = np.array(joined.encode().split(b"\0"))
    padded = cells.astype(f"S{-(-cells.itemsize // 8) * 8}")
    return list(padded.view(">u8").reshape(len(cells), -1).T.astype(np.uint64, order="C"))
