"""The report's page: a card for each item, between the data and the notes."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from model.report import Item, Writing
from ui.qt.controls import column
from ui.qt.reporting.typesetting import WIDTH, on_paper
from ui.qt.theme import Ink
from ui.qt.workspaces.report.cards import EDGE, BlockCard, Card, WritingCard
from ui.text.blocks import Paragraph, Tone
from ui.text.report import Page, item_name

MARGIN = 36
EMPTY = Paragraph(
    "\nYour plots, tables and text go here. Click “Add the whole report”, or right-click any plot "
    "or table in the other workspaces and choose “Add to report”.",
    Tone.NOTE,
)


class Sheet(QWidget):
    def __init__(
        self, picked: Callable[[int], object], typed: Callable[[int, str], object]
    ) -> None:
        super().__init__()
        self._picked, self._typed = picked, typed
        self.opening, self.closing = BlockCard(), BlockCard()
        self.opening.setAccessibleName("Title and data")
        self.closing.setAccessibleName("Notes")
        self.cards: list[Card] = []
        self._placed: list[tuple[Card, bool]] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self.setLayout(
            column(self.opening, self._grid, self.closing, None, margin=MARGIN, spacing=0)
        )
        self.setFixedWidth(WIDTH + 2 * (EDGE + MARGIN))

    def show_page(self, items: tuple[Item, ...], page: Page) -> None:
        self.opening.show_blocks(page.opening + [EMPTY] * (not items))
        self.closing.show_blocks(page.closing)
        spare, self.cards = list(self.cards), []
        for index, (item, blocks) in enumerate(zip(items, page.sections, strict=True)):
            card = self._card_for(item, spare)
            if isinstance(card, BlockCard):
                card.show_blocks(blocks)
            card.setAccessibleName(f"Item {index + 1}: {item_name(item)}")
            card.picked = partial(self._picked, index)
            self.cards.append(card)
        for card in spare:
            card.picked = None
            card.hide()
            card.deleteLater()
        self._place()

    def _card_for(self, item: Item, spare: list[Card]) -> Card:
        """Cards are used again in order, so the one being typed in keeps its cursor."""
        kind = WritingCard if isinstance(item, Writing) else BlockCard
        if card := next((each for each in spare if isinstance(each, kind)), None):
            spare.remove(card)
        elif isinstance(item, Writing):
            card = WritingCard(self._heard)
        else:
            card = BlockCard()
            card.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if isinstance(card, WritingCard) and isinstance(item, Writing):
            card.show_text(item.text, item.heading)
        return card

    def _heard(self, card: Card, text: str) -> None:
        self._typed(self.cards.index(card), text)

    def _place(self) -> None:
        if (wanted := [(card, card.half) for card in self.cards]) == self._placed:
            return
        self._placed = wanted
        while self._grid.count():
            self._grid.takeAt(0)
        line, alone = -1, False
        for card, half in wanted:
            beside = half and alone
            line += not beside
            corner = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
            self._grid.addWidget(card, line, int(beside), 1, 1 if half else 2, corner)
            card.show()
            alone = half and not alone
        for first, second in pairwise(self.cards):
            self.setTabOrder(first, second)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), on_paper(Ink.PAPER))
            painter.setPen(on_paper(Ink.BORDER))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
