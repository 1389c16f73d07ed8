"""The parts of the page on screen. It is paper, so it stays light in a dark theme."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from ui.qt.controls import column
from ui.qt.reporting.typesetting import (
    HALF_WIDTH,
    WIDTH,
    Strip,
    heading_type,
    on_paper,
    text_type,
    typeset,
)
from ui.qt.theme import Ink
from ui.text.blocks import Block, Bullets, Heading, Paragraph, Picture, is_half

EDGE = 6
"""Room around a card's content for the mark of selection."""


class Card(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picked: Callable[[], object] | None = None
        self.half = False
        self._selected = False

    def mark(self, selected: bool) -> None:
        self._selected = selected
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.picked:
            self.picked()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._selected:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(on_paper(Ink.ACCENT), 2))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)


class BlockCard(Card):
    """Paints the very strips that the PDF is made of."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._strips: list[Strip] = []

    def show_blocks(self, blocks: list[Block]) -> None:
        if blocks == self.blocks:
            return
        self.blocks, self._strips = blocks, typeset(blocks)
        self.half = any(map(is_half, blocks))
        height = ceil(sum(strip.height for strip in self._strips))
        self.setFixedSize((HALF_WIDTH if self.half else WIDTH) + 2 * EDGE, height + 2)
        self.setAccessibleDescription("\n".join(map(_spoken, blocks)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(EDGE, 0)
            top = 2.0
            for strip in self._strips:
                if event.rect().top() - strip.height <= top <= event.rect().bottom():
                    strip.paint(painter, top)
                top += strip.height
        super().paintEvent(event)


def _spoken(block: Block) -> str:
    match block:
        case Heading(text) | Paragraph(text):
            return text
        case Bullets(items):
            return "\n".join(items)
        case Picture():
            return f"{block.title}. {block.description} {block.note}"
    return "\n".join([block.title, *(", ".join(cells) for cells in (block.header, *block.rows))])


class _Editor(QTextEdit):
    def __init__(self, card: Card) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._card = card

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._card.focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        """Undo and Redo go to the project once the text has none of its own left."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys, text = QKeySequence.StandardKey, self.document()
            for key, own in (
                (keys.Undo, text.isUndoAvailable()),
                (keys.Redo, text.isRedoAvailable()),
            ):
                if event.matches(key) and not own:
                    return False
        return super().event(event)


class WritingCard(Card):
    """The user's text, typed in place."""

    def __init__(self, typed: Callable[[Card, str], object]) -> None:
        super().__init__()
        self._typed, self._shown = typed, ""
        self.editor = editor = _Editor(self)
        editor.setFrameShape(QFrame.Shape.NoFrame)
        editor.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        editor.document().setDocumentMargin(0)
        palette, role = editor.palette(), QPalette.ColorRole
        inks = {role.Base: Ink.PAPER, role.Text: Ink.TEXT, role.PlaceholderText: Ink.MUTED}
        for each, ink in inks.items():
            palette.setColor(each, on_paper(ink))
        editor.setPalette(palette)
        self.setLayout(column(editor, margin=EDGE))
        self.setFixedWidth(WIDTH + 2 * EDGE)
        self.setFocusProxy(editor)
        editor.textChanged.connect(self._changed)
        editor.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_text(self, text: str, heading: bool) -> None:
        editor = self.editor
        editor.setFont((heading_type(2) if heading else text_type()).font)
        editor.setAccessibleName("Your heading" if heading else "Your text")
        editor.setPlaceholderText("Type a heading" if heading else "Type your text here")
        if text != self._shown:
            self._shown = text
            editor.blockSignals(True)
            editor.setPlainText(text)
            editor.blockSignals(False)
        self._fit()

    def _changed(self) -> None:
        if (text := self.editor.toPlainText()) != self._shown:
            self._shown = text
            self._typed(self, text)

    def _fit(self) -> None:
        height = max(self.editor.document().size().height(), self.editor.fontMetrics().height())
        self.editor.setFixedHeight(ceil(height) + 2)
        self.setFixedHeight(ceil(height) + 2 + 2 * EDGE)
