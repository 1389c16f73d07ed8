"""Texts as sorted levels. A column of a million remarks must not hold up the fit or the window."""

import numpy as np

from model.arrays import Integers
from model.table import level_order
from ui.files.reading.numbers import tidy
from ui.files.reading.shapes import batches, factorise

_KEY_BYTES = 64
_ODD_SPACES = ("  ", *"\t\n\v\f\r\x1c\x1d\x1e\x1f")


def sorted_levels(texts: list[str], used: Integers) -> tuple[Integers, list[str]]:
    """The place of each of `texts[used]` among them, tidied and distinct, in `level_order`."""
    tidied: list[str] = []
    starts = [np.empty(0, "S1")]
    for some in batches(used):
        batch = _tidied([texts[at] for at in some.tolist()])
        tidied += batch
        # UTF-8 sorts as its characters do, and numpy sorts bytes while other threads run.
        starts.append(np.array([text.casefold().encode()[:_KEY_BYTES] for text in batch]))
    keys = np.concatenate(starts)
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    new = np.ones(len(keys), np.bool_)
    new[1:] = keys[1:] != keys[:-1]
    # Those that start alike, whether repeats or not, are compared in full.
    tied = np.flatnonzero(~(new & np.roll(new, -1)))
    codes, distinct = factorise(_picked(tidied, order[tied]))
    ranks = factorise([*level_order(distinct), *distinct])[0][len(distinct) :][codes]
    order[tied] = order[tied[np.argsort(ranks)]]
    new[tied] = np.diff(np.sort(ranks), prepend=-1) != 0
    places = np.empty(len(keys), np.int32)
    places[order] = np.cumsum(new) - 1
    return places, _picked(tidied, order[new])


def _tidied(texts: list[str]) -> list[str]:
    stripped = list(map(str.strip, texts))
    joined = "".join(stripped)
    plain = joined.isascii() and not any(space in joined for space in _ODD_SPACES)
    return stripped if plain else list(map(tidy, texts))


def _picked(texts: list[str], places: Integers) -> list[str]:
    return [texts[at] for some in batches(places) for at in some.tolist()]
