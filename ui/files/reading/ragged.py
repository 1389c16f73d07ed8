"""Rows with too few or too many cells: made even where only one way fits, otherwise left out."""

from dataclasses import dataclass, field

from model.errors import PlumblineError
from ui.files.reading.layout import Layout, word_spans
from ui.files.reading.notes import left_out, on_lines, quoted
from ui.files.reading.records import SPACES, WIDE_SPACES, Row
from ui.files.reading.roles import Role, is_comment, role


@dataclass
class Ragged:
    layout: Layout
    separator: str | None
    short: list[int] = field(default_factory=list)
    joined: list[int] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)
    loose_quotes: list[int] = field(default_factory=list)
    misfits: list[int] = field(default_factory=list)
    first_misfit: str = ""

    def even(self, row: Row) -> list[str] | None:
        """One cell for each column, or None if the row's cells can't be placed."""
        cells, width = row.cells, len(self.layout.labels)
        if row.loose_quote:
            self.loose_quotes.append(row.line)
        if len(cells) == width:
            return cells
        profile, text = self.layout.profile, (self.separator or " ").join(cells)
        only_blanks_over = len(cells) > width and not "".join(cells[width:]).strip()
        if only_blanks_over and (profile.fits(cells[:width]) or cells in self.layout.top):
            return cells[:width]
        spaced = self.separator in (SPACES, WIDE_SPACES)
        prose = profile.numeric and not any(role(cell) is Role.VALUE for cell in cells)
        if is_comment(cells) or (prose and (spaced or len(cells) > width)):
            cells = [text]
        elif len(cells) > width or (spaced and len(cells) < profile.fields):
            placed = self._shortened(row, width) if len(cells) > width else self._lined_up(row)
            if placed is None:
                self.misfits.append(row.line)
                self.first_misfit = self.first_misfit or text
            return placed
        if len(cells) < width - (not self.layout.labels[-1]):
            self.short.append(row.line)
        return cells + [""] * (width - len(cells))

    def _lined_up(self, row: Row) -> list[str] | None:
        """Between spaces, only its place in the line shows which column a cell is in."""
        cells = [""] * len(self.layout.spans)
        for start, end in word_spans(row.text):
            under = [at for at, (s, e) in enumerate(self.layout.spans) if s < end and start < e]
            if len(under) != 1 or cells[under[0]]:
                return None
            cells[under[0]] = row.text[start:end]
        return cells if any(cells) else None

    def _shortened(self, row: Row, width: int) -> list[str] | None:
        """Joins words that a separator split, or drops a remark after the last column."""
        cells, profile, extra = row.cells, self.layout.profile, len(row.cells) - width
        ways = []
        for at in sorted(profile.wordy):
            pieces = cells[at : at + extra + 1]
            joined = [*cells[:at], (self.separator or " ").join(pieces), *cells[at + extra + 1 :]]
            if all(role(piece) is Role.WORD for piece in pieces) and profile.fits(joined):
                ways.append((pieces[1].startswith(" "), joined))
        ways = [way for way in ways if way[0]] or ways
        if len(ways) == 1:
            self.joined.append(row.line)
            return ways[0][1]
        remark = next((cell for cell in cells[width:] if cell.strip()), "")
        if not ways and role(remark) is Role.WORD and profile.fits(cells[:width]):
            self.remarks.append(row.line)
            return cells[:width]
        return None

    def report(self, rows: int, short: list[int]) -> list[str]:
        """`short` is those of the short rows that stayed in the table of `rows` rows."""
        notes = []
        if self.misfits:
            problem = (
                f"the cells don't match the {len(self.layout.labels):,} columns, "
                f"as in {quoted(self.first_misfit)}"
            )
            if len(self.misfits) > max(3, rows / 4):
                raise PlumblineError(
                    f"On {on_lines(self.misfits)} {problem}. Check the separator, and put quotes "
                    "around numbers and text that hold it."
                )
            notes.append(left_out(self.misfits, problem))
        for lines, sentence in (
            (short, "Too few cells on {}: the last columns count as missing there."),
            (self.joined, "Too many cells on {}: neighbouring words were joined into one cell."),
            (self.remarks, "Text after the last column on {} was left out."),
            (self.loose_quotes, "A quote on {} is not closed, and was kept as part of its cell."),
        ):
            if lines:
                notes.append(sentence.format(on_lines(lines)))
        return notes
