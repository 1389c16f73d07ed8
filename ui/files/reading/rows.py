"""Step 8: rows that are not data are left out, and each is named."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from model.arrays import Floats, Integers, Mask
from ui.files.reading.drafts import Draft
from ui.files.reading.grid import Grid
from ui.files.reading.notes import left_out, quoted
from ui.files.reading.numbers import tidy
from ui.files.reading.roles import Role, is_comment, role
from ui.files.reading.shapes import batches

_NOTE = re.compile(
    r"(?:data )?(?:sources?|notes?|footnotes?|quelle|fuente|fonte)\b.*[:\s]|©|copyright\b"
    r"|(?:generated|exported|downloaded|retrieved|printed|last updated?|end of)\b"
    r"|\(?\d+ rows?\b",
    re.IGNORECASE,
)
_NOTE_MARK = re.compile(r"[*†‡#]|\(?\w{1,2}\) |\[\w{1,2}\]|.*: |(?:\S+ ){6}")
_LONGEST_FOOTER = 2000


@dataclass
class Rows:
    """A grid whose columns have their values, while its rows are sifted."""

    grid: Grid
    drafts: list[Draft]
    notes: list[str] = field(default_factory=list)
    numeric: dict[int, Floats] = field(init=False)
    """The values of the columns that are mostly numbers or dates."""
    _words: dict[int, tuple[Integers, list[str], list[str]]] = field(
        init=False, default_factory=dict
    )

    def __post_init__(self) -> None:
        self.numeric = {
            at: draft.values
            for at, draft in enumerate(self.drafts)
            if draft.values is not None and at not in self.grid.layout.profile.wordy
        }

    def leave_out(self, slots: list[int], reason: str) -> None:
        """`reason` has {} for the start of the first row."""
        if slots:
            slots = sorted(slots)
            self.grid.kept[slots] = False
            start = quoted(" ".join(self.grid.row(slots[0])))
            self.notes.append(left_out(self.grid.lines(slots), reason.format(start)))

    def where(self, place: int, pattern: str, having: str = "") -> list[int]:
        """The rows whose words in a column start like that. `having` is a quick first test."""
        if place not in self._words:
            codes, texts = self._find_words(place)
            self._words[place] = codes, texts, ["".join(some).lower() for some in batches(texts)]
        codes, texts, lowered = self._words[place]
        cells = self.grid.columns[place]
        passes = np.zeros(len(cells.texts), np.bool_)
        for some, words, joined in zip(batches(codes), batches(texts), lowered, strict=True):
            if having.lower() in joined:
                passes[some] = list(map(bool, map(re.compile(pattern).match, words)))
        if not passes.any():
            return []
        slots: list[int] = np.flatnonzero(passes[cells.codes] & self.grid.kept).tolist()
        return slots

    def _find_words(self, place: int) -> tuple[Integers, list[str]]:
        draft = self.drafts[place]
        texts = draft.cells.texts
        if draft.values is None:
            return np.arange(len(texts)), texts
        codes = np.unique(draft.cells.codes[draft.spelled[np.isnan(draft.values[draft.spelled])]])
        return codes, [texts[code] for code in codes.tolist()]

    def closing(self, most: int) -> Integers:
        """The last rows, from the bottom up."""
        kept = self.grid.kept
        end = len(kept) - int(kept[::-1].argmax())
        start = max(0, end - 4 * most)
        return (np.flatnonzero(kept[start:end]) + start)[::-1][:most]

    def has_value(self, slot: int) -> bool:
        return any(not np.isnan(values[slot]) for values in self.numeric.values())

    def after_gap(self, slot: int) -> bool:
        """Whether an empty line sets the row's paragraph apart from a longer table above."""
        gaps = np.flatnonzero(self.grid.gaps[:slot])
        if not len(gaps):
            return False
        rows_above = np.count_nonzero(self.grid.kept[: gaps[-1]])
        spaced_out = np.count_nonzero(np.diff(gaps) > 1) + 1 > rows_above / 2
        return bool(not spaced_out and slot - gaps[-1] < min(rows_above, 30))


def drop_comments(rows: Rows) -> None:
    starts = [slot for mark in ("#", "//", "% ") for slot in rows.where(0, rf"\s*{mark}", mark)]
    comments = [slot for slot in starts if is_comment(rows.grid.row(slot))]
    rows.leave_out(comments, "comments, starting {}")


def drop_repeated_headers(rows: Rows) -> set[int]:
    """Files that were joined, or printed in pages, repeat the lines above their data."""
    grid, repeats = rows.grid, set()
    for cells in grid.layout.top[-5:]:
        wanted = [tidy(cell).casefold() for cell in cells[: len(grid.columns)]]
        words = [at for at, cell in enumerate(wanted) if role(cell) is Role.WORD]
        if not words or (len(grid.columns) == 1 and not rows.numeric):
            continue
        place = min(words, key=lambda at: len(grid.columns[at].texts))
        parts = cells[place].split()
        for slot in rows.where(place, r"(?i)\W*" + r"\s+".join(map(re.escape, parts)), parts[0]):
            found = [tidy(cell).casefold() for cell in grid.row(slot)]
            if list(filter(None, found)) == list(filter(None, wanted)):
                repeats.add(slot)
    rows.leave_out(list(repeats), "the header again")
    return repeats


def drop_second_table(rows: Rows, repeats: set[int]) -> None:
    """After an empty line, new names, or a new title above the same ones, start another table."""
    grid = rows.grid
    if not rows.numeric or not grid.gaps.any():
        return
    place = next(iter(rows.numeric))
    gaps = np.flatnonzero(grid.gaps)
    openings = {"page", *map(_first_word, grid.layout.top)}  # “Run 2” carries on from “Run 1”.
    near_gap = np.union1d(gaps + 1, gaps + 2)
    near_gap = near_gap[near_gap < len(grid.kept)]
    near_gap = near_gap[grid.kept[near_gap]]
    headings = _year_headings(rows, near_gap) | np.isnan(rows.numeric[place][near_gap])
    for slot in near_gap[headings].tolist():
        cells = [cell for cell in grid.row(slot) if role(cell) is Role.WORD]
        named = len(cells) == len(set(cells)) > max(1, len(grid.layout.profile.wordy))
        titled = slot + 1 in repeats and len(cells) == 1 and _first_word(cells) not in openings
        years = not np.isnan(rows.numeric[place][slot])
        if (years or ((named or titled) and not rows.has_value(slot))) and grid.kept[:slot].any():
            rest = np.flatnonzero(grid.kept[slot:]) + slot
            if len(rest) > 1 and rows.has_value(rest[1]) and not grid.gaps[slot + 1]:
                rows.leave_out(rest.tolist(), "another table, starting {}")
                grid.ragged.misfits = [
                    line for line in grid.ragged.misfits if line < grid.lines([slot])[0]
                ]
                return


def _year_headings(rows: Rows, slots: Integers) -> Mask:
    """Which rows hold only years, one after another, that the row below doesn't carry on."""
    below = np.minimum(slots + 1, len(rows.grid.kept) - 1)
    found = np.full(len(slots), len(rows.numeric) > 1)
    for step, values in enumerate(rows.numeric.values()):
        first = next(iter(rows.numeric.values()))[slots]
        year = (first > 1900) & (first < 2100) & (values[slots] == np.floor(first) + step)
        found &= year & ~((values[below] > 1800) & (values[below] < 2200))
    return found


def _first_word(cells: list[str]) -> str:
    return "".join(re.findall(r"[^\W\d]+", " ".join(cells).lower())[:1])


def drop_footnotes(rows: Rows) -> None:
    footnotes = []
    short = set(rows.grid.ragged.short[-_LONGEST_FOOTER:])
    for slot in rows.closing(_LONGEST_FOOTER).tolist():
        if not _is_footnote(rows, slot, short=rows.grid.lines([slot])[0] in short):
            break
        footnotes.append(slot)
    if len(footnotes) < np.count_nonzero(rows.grid.kept):
        rows.leave_out(footnotes, "text below the table, starting {}")


def drop_closing_block(rows: Rows) -> None:
    """Below an empty line, prose and settings with no sound row among them are no data."""
    grid, numeric = rows.grid, rows.grid.layout.profile.numeric
    if not numeric or not grid.gaps.any():
        return
    block, found, prose = [], 0, False
    for slot, above in pairwise(rows.closing(_LONGEST_FOOTER).tolist()):
        cells = grid.row(slot)
        roles = {role(cell) for at, cell in enumerate(cells) if at in numeric}
        if Role.VALUE in roles and Role.WORD not in roles:
            break
        block.append(slot)
        prose |= Role.VALUE not in roles
        if prose and grid.gaps[above:slot].any() and rows.after_gap(slot):
            found = len(block)
    if found > 2:
        rows.leave_out(block[:found], "text below the table, starting {}")


def _is_footnote(rows: Rows, slot: int, *, short: bool) -> bool:
    """A name whose numbers are all missing is still a row."""
    cells = rows.grid.row(slot)
    filled = [(at, tidy(cell)) for at, cell in enumerate(cells) if cell.strip()]
    if not filled or (len(cells) == 1 and not rows.numeric):
        return False
    place, text = filled[0]
    if role(text) is not Role.WORD:
        return len(filled) == 1 and text.startswith("##")
    misplaced, sparse = place in rows.numeric, len(filled) <= max(2, len(cells) / 2)
    if rows.has_value(slot):
        out_of_line = misplaced or short or rows.after_gap(slot)
        return sparse and out_of_line and bool(_NOTE.match(text) or text.endswith(":"))
    marked = _NOTE.match(text) or (rows.numeric and _NOTE_MARK.match(text))
    alone = len(filled) == 1 or marked
    return bool(sparse and ((alone and (misplaced or short or marked)) or rows.after_gap(slot)))


def drop_cut_row(rows: Rows, last_line: int) -> None:
    """In a file with no final line end, a short last row may end in half a number."""
    ragged, slot = rows.grid.ragged, last_line - rows.grid.layout.first_line
    cut = ragged.short == [last_line] or last_line in ragged.loose_quotes
    if cut and rows.grid.kept[slot] and slot > 1:
        rows.leave_out([slot], "the file ends in the middle of {}, so it may have been cut short")
