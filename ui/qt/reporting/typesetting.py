"""Sets blocks as strips that are never split. The PDF and the page on screen both paint these."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QTextLayout

from ui.qt.theme import Ink
from ui.text.blocks import Block, Bullets, Heading, Paragraph, Picture, Tone, is_half
from ui.text.grid import Grid

WIDTH = 660
"""Of the text, in pixels of 1/96 inch. It suits both A4 and Letter."""
GUTTER = 16
HALF_WIDTH = (WIDTH - GUTTER) // 2
INDENT = 18
PADDING = 8
NARROWEST_WORDS = 130


def on_paper(ink: Ink) -> QColor:
    return QColor(ink.value[0])


@dataclass(frozen=True)
class Type:
    size: int
    bold: bool = False
    ink: Ink = Ink.TEXT

    @cached_property
    def font(self) -> QFont:
        font = QFont()
        font.setPixelSize(self.size)
        font.setBold(self.bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # So that it scales.
        return font

    @cached_property
    def metrics(self) -> QFontMetricsF:
        return QFontMetricsF(self.font)

    @property
    def leading(self) -> float:
        return self.size * 1.45

    def wrap(self, text: str, width: float) -> list[str]:
        lines = []
        for part in text.expandtabs(4).splitlines() or [""]:
            if self.metrics.horizontalAdvance(part) <= width:
                lines.append(part)
                continue
            # Qt counts in UTF-16.
            layout, units = QTextLayout(part, self.font), part.encode("utf-16-le", "replace")
            option = layout.textOption()
            option.setWrapMode(option.WrapMode.WrapAtWordBoundaryOrAnywhere)
            layout.setTextOption(option)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                start, end = line.textStart(), line.textStart() + line.textLength()
                lines.append(units[2 * start : 2 * end].decode("utf-16-le", "replace").rstrip())
            layout.endLayout()
        return lines


@dataclass(frozen=True)
class Mark:
    """A line of text, a picture or, with neither, a rule along the top of `place`."""

    place: QRectF
    text: str = ""
    type: Type | None = None
    png: bytes = b""

    @cached_property
    def image(self) -> QImage:
        return QImage.fromData(self.png)


@dataclass
class Strip:
    height: float
    marks: list[Mark] = field(default_factory=list)
    keep: bool = False
    """Whether it stays on the same page as the next."""
    header: "Strip | None" = None
    """Repeated above it, if it starts a page."""

    def paint(self, painter: QPainter, top: float) -> None:
        for mark in self.marks:
            place = mark.place.translated(0, top)
            if mark.type:
                painter.setFont(mark.type.font)
                painter.setPen(on_paper(mark.type.ink))
                painter.drawText(place.topLeft() + QPointF(0, mark.type.size * 1.08), mark.text)
            elif mark.png:
                painter.drawImage(place, mark.image)
            else:
                painter.setPen(QPen(on_paper(Ink.MUTED), 0.8))
                painter.drawLine(QLineF(place.topLeft(), place.topRight()))


def heading_type(level: int) -> Type:
    return Type({1: 24, 2: 17}.get(level, 14), bold=True)


def text_type(tone: Tone = Tone.PLAIN) -> Type:
    ink = {Tone.NOTE: Ink.MUTED, Tone.PROBLEM: Ink.PROBLEM}.get(tone, Ink.TEXT)
    return Type(11 if tone is Tone.NOTE else 13, tone is Tone.EQUATION, ink)


def typeset(blocks: list[Block]) -> list[Strip]:
    strips: list[Strip] = []
    alone = False
    for block in blocks:
        if isinstance(block, Picture) and block.half and alone:
            right = _picture(block, HALF_WIDTH + GUTTER)
            strips[-1] = Strip(max(strips[-1].height, right.height), strips[-1].marks + right.marks)
        else:
            strips += _strips(block)
        alone = is_half(block) and not alone
    return strips


def _strips(block: Block) -> list[Strip]:
    match block:
        case Heading(text, level):
            lines = _lines(text, heading_type(level))
            return _kept([Strip(12 * (level > 1)), *lines, Strip(4)])
        case Paragraph(text, tone):
            return [*_lines(text, text_type(tone), INDENT * (tone is Tone.EQUATION)), Strip(8)]
        case Bullets(items):
            body, strips = text_type(), []
            for item in items:
                lines = _lines(item, body, INDENT)
                lines[0].marks.append(Mark(QRectF(4, 0, 0, 0), "•", body))
                strips += [*lines, Strip(3)]
            return [*strips, Strip(5)]
        case Grid():
            return [*_kept([Strip(6), *_caption(block.title, 0, WIDTH)]), *_table(block)]
        case Picture():
            return [_picture(block, 0)]


def _kept(strips: list[Strip]) -> list[Strip]:
    return [replace(strip, keep=True) for strip in strips]


def _lines(text: str, face: Type, left: float = 0, right: float = WIDTH) -> list[Strip]:
    """No paragraph leaves its first or last line alone on a page."""
    lines = face.wrap(text, right - left)
    keeps = {0, len(lines) - 2} if len(lines) > 1 else set()
    return [
        Strip(face.leading, [Mark(QRectF(left, 0, 0, 0), line, face)], index in keeps)
        for index, line in enumerate(lines)
    ]


def _caption(title: str, left: float, right: float) -> list[Strip]:
    return [*_lines(title, Type(12, bold=True), left, right), Strip(3)] if title else []


def _stacked(strips: list[Strip]) -> Strip:
    tops = [0.0, *accumulate(strip.height for strip in strips)]
    marks = [
        replace(mark, place=mark.place.translated(0, top))
        for strip, top in zip(strips, tops, strict=False)
        for mark in strip.marks
    ]
    return Strip(tops[-1], marks)


def _picture(picture: Picture, left: float) -> Strip:
    width = HALF_WIDTH if picture.half else WIDTH
    place = QRectF(left, 0, width, width * picture.height / picture.width)
    image = Strip(place.height(), [Mark(place, png=picture.png)])
    note = _lines(picture.note, text_type(Tone.NOTE), left, left + width) if picture.note else []
    return _stacked(
        [Strip(6), *_caption(picture.title, left, left + width), image, *note, Strip(8)]
    )


def _widths(grid: Grid, size: int) -> list[float]:
    """Words wrap before figures are squeezed, and a heading wraps before its column widens."""
    body, bold = Type(size).metrics.horizontalAdvance, Type(size, True).metrics.horizontalAdvance
    cells = [[line[at] for line in grid.rows] for at in range(len(grid.header))]
    needed = [max(map(body, set(column)), default=0) + 2 * PADDING + 1 for column in cells]
    for gap in ("\n", " "):
        widths = [
            min(max(width, max(map(bold, name.split(gap))) + 2 * PADDING + 1), WIDTH * 0.7)
            for width, name in zip(needed, grid.header, strict=True)
        ]
        if sum(widths) <= WIDTH:
            return widths
    for at in sorted(range(len(widths)), key=lambda at: -widths[at]):
        if at < grid.label_columns or widths[at] > WIDTH / 3:
            excess = max(0, sum(widths) - WIDTH)
            widths[at] = max(widths[at] - excess, min(widths[at], NARROWEST_WORDS))
    return widths


def _table(grid: Grid) -> list[Strip]:
    """In smaller type if it is wide, and then in several parts that repeat the first column."""
    for size in (12, 10):
        if sum(widths := _widths(grid, size)) <= WIDTH + 0.5:
            break
    parts = [[0]] if widths else []
    for at in range(1, len(widths)):
        if (
            len(parts[-1]) > 1
            and sum(widths[each] for each in parts[-1]) + widths[at] > WIDTH + 0.5
        ):
            parts.append([0])
        parts[-1].append(at)
    return [strip for part in parts for strip in _table_part(grid, part, widths, size)]


def _table_part(grid: Grid, part: list[int], widths: list[float], size: int) -> list[Strip]:
    lefts = [0.0, *accumulate(widths[at] for at in part)]

    def line(cells: tuple[str, ...], face: Type) -> Strip:
        marks = []
        for at, left in zip(part, lefts, strict=False):
            room = widths[at] - 2 * PADDING
            for index, text in enumerate(face.wrap(cells[at], room)):
                shift = (
                    0 if at < grid.label_columns else room - face.metrics.horizontalAdvance(text)
                )
                place = QRectF(left + PADDING + shift, 2 + index * face.leading, 0, 0)
                marks.append(Mark(place, text, face))
        return Strip(max(mark.place.top() for mark in marks) + face.leading + 2, marks)

    rule, body = Strip(1, [Mark(QRectF(0, 0, lefts[-1], 0))]), Type(size)
    header = replace(_stacked([rule, line(grid.header, Type(size, True)), rule]), keep=True)
    # A short table stays whole.
    rows = [replace(line(cells, body), header=header) for cells in grid.rows]
    for row in rows if len(rows) <= 15 else [rows[0], *rows[-2:]]:
        row.keep = True
    return [header, *rows, rule, Strip(8)]
