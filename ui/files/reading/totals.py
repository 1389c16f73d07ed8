"""Totals and other summaries are no observations: one such row can undo a fit."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from model.arrays import Floats
from model.table import Kind
from ui.files.reading.notes import on_lines
from ui.files.reading.numbers import tidy
from ui.files.reading.roles import Role, role
from ui.files.reading.rows import Rows

_TOTAL = (
    r"(?:grand |sub-? ?|overall )?(?:totals?|totale?s?|totaal|totalt|totaux|sums?|summe|summa|suma"
    r"|soma|somme|gesamt(?:summe|ergebnis)?|insgesamt|razem|итого|всего|合计|合計|总计|σ)"
    r"(?: (?:général|general|geral))?"
)
_AVERAGE = (
    r"(?:grand |overall |weighted )?"
    r"(?:averages?|avg|means?|mittelwert|durchschnitt|gemiddelde?|moyenne|promedio)"
)
_SURE = re.compile(rf"\W*(?:{_TOTAL}|{_AVERAGE}|overall)\W*(?:\(.*\))?", re.IGNORECASE)
_TOTAL_OF = re.compile(rf"{_TOTAL}\b", re.IGNORECASE)
_MENTIONS = re.compile(rf"\b(?:{_TOTAL}|{_AVERAGE}|all|overall)\b", re.IGNORECASE)
Statistic = Callable[[Floats], float]
_STATISTICS: dict[str, Statistic] = {
    "ave|m[eé]dia|medel|średnia|ø": np.mean,
    "median": np.median,
    "min(?:imum)?": np.min,
    "max(?:imum)?": np.max,
    "count|n": len,
    r"sd|s\.d|std|st(?:andar)?d?\.? ?dev\w*": lambda values: float(np.std(values, ddof=1)),
}
# These only count below another summary.
_FOLLOWERS = r"mode|range|sem?|var(?:iance)?|st(?:andar)?d\.? ?err\w*"
_STATISTIC = re.compile(rf"\W*(?:{'|'.join(_STATISTICS)}|{_FOLLOWERS})\W*", re.IGNORECASE)
_LONG = 10_000
_MOST_CLOSING = 12
_MOST_SUBTOTALS = 5000


def find_totals(rows: Rows) -> list[int]:
    """The slots of closing summaries, of subtotals, and of a total that comes first."""
    if not rows.numeric:
        return []
    labelled = _labelled(rows, "total")
    with np.errstate(all="ignore"):
        inner = _subtotals(rows, labelled)
        closing = _closing(rows, inner)
        opening = [] if inner or closing else _opening(rows)
    totals = sorted({*opening, *inner, *closing})
    labelled |= _labelled(rows, "mean") | _labelled(rows, "average")
    if stayed := sorted({at for at, text in labelled.items() if _SURE.fullmatch(text)} - {*totals}):
        rows.notes.append(
            f"“{labelled[stayed[0]]}” on {on_lines(rows.grid.lines(stayed))} was kept as data. "
            "If it sums up other rows, filter it out."
        )
    return totals if len(totals) < np.count_nonzero(rows.grid.kept) else []


def _label(rows: Rows, slot: int) -> list[tuple[int, str]]:
    cells = enumerate(rows.grid.row(slot))
    return [(at, tidy(cell)) for at, cell in cells if role(cell) is Role.WORD][:3]


def _labelled(rows: Rows, word: str) -> dict[int, str]:
    """Rows with that word in one of the first columns."""
    found: dict[int, str] = {}
    for place, cells in enumerate(rows.grid.columns[:3]):
        for slot in rows.where(place, f"(?is).*{word}", having=word):
            found.setdefault(slot, tidy(cells.text(slot)))
    return {slot: found[slot] for slot in sorted(found) if _MENTIONS.search(found[slot])}


def _subtotals(rows: Rows, labelled: dict[int, str]) -> list[int]:
    """A labelled row that sums the rows since the last one, or all that follow it."""
    plain = [text.casefold() for text in labelled.values()].count("total")
    if len(labelled) > _MOST_SUBTOTALS:
        return []
    found, start, size = [], 0, len(rows.grid.kept)
    for slot, text in labelled.items():
        # “Total” again and again is a level, as beside “Male” and “Female”.
        if plain < 2 or text.casefold() != "total":
            span = slice(start, slot) if rows.grid.kept[:slot].any() else slice(slot + 1, size)
            if _matches(rows, slot, span, [np.sum], least=1)[0]:
                found.append(slot)
        start = slot + 1
    return found


def _opening(rows: Rows) -> list[int]:
    """A first row with a name of its own, such as a country's, that sums the rest exactly."""
    slot = int(rows.grid.kept.argmax())
    below = slice(slot + 1, None)
    if not _label(rows, slot) or not _stands_out(rows, slot, below):
        return []
    return (
        [slot]
        if _matches(rows, slot, below, [np.sum], least=4, rounding=False, size=1000)[0]
        else []
    )


def _closing(rows: Rows, subtotals: list[int]) -> list[int]:
    slots: list[int] = []
    for slot in rows.closing(_MOST_CLOSING).tolist():
        slots.append(slot)
        if not (
            _is_worked_out(rows, slot) or any(_names_summary(t) for _, t in _label(rows, slot))
        ):
            break
    kept = rows.grid.kept
    kept[subtotals] = False
    try:
        # From the top down, so that each is compared with the data alone.
        for at, slot in reversed(list(enumerate(slots))):
            if at == 0 and _is_person(rows, slot):
                break
            if (at == 0 or at < len(slots) - 1 or len(slots) == 2) and _is_summary(rows, slot):
                return slots[: at + 1]
    finally:
        kept[subtotals] = True
    return []


def _is_person(rows: Rows, slot: int) -> bool:
    """With no other summary beside it, Max may be somebody who shares the top mark."""
    labels = _label(rows, slot)
    named = any(text in ("Min", "Max") and at not in rows.numeric for at, text in labels)
    return named and not rows.after_gap(slot) and not _lacks_first_cell(rows, slot)


def _names_summary(text: str) -> bool:
    return bool(_MENTIONS.search(text) or _STATISTIC.fullmatch(text))


def _is_worked_out(rows: Rows, slot: int) -> bool:
    """Set apart from the table, with a label where the table has numbers."""
    place = next((at for at, cell in enumerate(rows.grid.row(slot)) if cell.strip()), None)
    labels = _label(rows, slot)
    return bool(labels) and labels[0][0] == place and place in rows.numeric and rows.after_gap(slot)


def _is_summary(rows: Rows, slot: int) -> bool:
    if _is_worked_out(rows, slot):
        return True
    above, labels = slice(0, slot), _label(rows, slot)
    for place, text in labels:
        if not _names_summary(text):
            continue
        if _is_level(rows, slot, place, text):
            continue
        if _SURE.fullmatch(text) or place in rows.numeric or rows.after_gap(slot):
            return True
        if _lacks_first_cell(rows, slot) or (
            _TOTAL_OF.match(text) and _stands_out(rows, slot, above)
        ):
            return True
        matched, of = _matches(rows, slot, above, _meant_by(text), least=2)
        if matched and 2 * matched >= of:
            return True
    return _adds_up(rows, slot, labels)


def _meant_by(label: str) -> list[Statistic]:
    if _MENTIONS.search(label):
        return [np.sum, np.mean]
    named = _STATISTICS.items()
    return [one for name, one in named if re.fullmatch(rf"(?i)\W*(?:{name})\W*", label)]


def _is_level(rows: Rows, slot: int, place: int, text: str) -> bool:
    same = rows.where(place, rf"\s*{re.escape(text)}\s*$")
    return bool(same) and same[0] < slot


def _adds_up(rows: Rows, slot: int, labels: list[tuple[int, str]]) -> bool:
    """With no telling word, the sums must be too exact to be chance."""
    above = slice(0, slot)
    unnamed = not labels and (_lacks_first_cell(rows, slot) or rows.after_gap(slot))
    if not unnamed and slot > _LONG and not _stands_out(rows, slot, above):
        return False  # Spares summing a long table.
    matched, of = _matches(rows, slot, above, [np.sum], least=4 - unnamed, rounding=False)
    if unnamed and not matched:
        matched, of = _matches(rows, slot, above, [np.mean], least=4)
        return matched == of and (matched > 1 or rows.after_gap(slot))
    if matched > (not unnamed) and 2 * matched >= of:
        return True
    if (
        not labels
        or not _matches(rows, slot, above, [np.sum], least=3, rounding=False, size=100)[0]
    ):
        return False
    return not _is_level(rows, slot, *labels[0])


def _lacks_first_cell(rows: Rows, slot: int) -> bool:
    """Where the rows above have a rank, a code or a name."""
    first = rows.grid.columns[0]
    above = np.flatnonzero(rows.grid.kept[max(0, slot - 20) : slot]) + max(0, slot - 20)
    return not first.text(slot).strip() and all(first.text(at).strip() for at in above.tolist())


def _stands_out(rows: Rows, slot: int, span: slice) -> bool:
    """Clearly the largest in some column, which a date or a running number never is."""
    sizes = ((np.abs(values[span][:_LONG]), abs(values[slot])) for values in rows.numeric.values())
    return any(not (others >= 0.8 * size).any() for others, size in sizes if not np.isnan(size))


def _matches(
    rows: Rows,
    slot: int,
    span: slice,
    statistics: Sequence[Statistic],
    *,
    least: int,
    rounding: bool = True,
    size: float = 0,
) -> tuple[int, int]:
    """In how many columns the row is one statistic of `span`, and how many it has numbers in.

    A column counts if the row's number there exceeds `size`, and `span` has `least` numbers.
    """
    hits, filled, kept = np.zeros(len(statistics), np.intp), 0, rows.grid.kept[span]
    for place, values in list(rows.numeric.items())[:50]:
        value = float(values[slot])
        if rows.drafts[place].kind is Kind.DATE or not size < abs(value) < np.inf:
            continue
        filled += 1
        others = values[span] if kept.all() else values[span][kept]
        if np.isnan(others.sum()):
            others = others[~np.isnan(others)]
        if np.count_nonzero(others[:1000]) >= least or np.count_nonzero(others) >= least:
            places = len(repr(value).removesuffix(".0").partition(".")[2])
            slack = max(1e-9 * abs(value), rounding * min(10.0**-places, 0.02 * abs(value)))
            hits += np.array([abs(one(others) - value) <= slack for one in statistics], np.bool_)
    return int(hits.max(initial=0)), filled
