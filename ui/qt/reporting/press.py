"""Draws the report's items one after another between the window's own work, and keeps them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from model.analysis import Hidden
from model.report import Exhibit, Finding, Item, Writing
from model.table import Table
from ui.qt.document import Document

if TYPE_CHECKING:
    from ui.qt.reporting.studio import Slowly, Studio
    from ui.text.report import Drawn

Drawable = Exhibit | Finding
Order = tuple[list[Drawable], Callable[[], object]]
SPARE = 20
"""Drawings kept beyond those in use, so that undo is quick."""


def _drawables(items: Sequence[Item]) -> list[Drawable]:
    """A title is no part of a drawing."""
    return [replace(item, title="") for item in items if not isinstance(item, Writing)]


class Press(QObject):
    progressed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._drawn: dict[Drawable, Drawn] = {}
        self._drawn_from: tuple[Table | None, frozenset[Hidden]] = (None, frozenset())
        self._previewed: list[Drawable] = []
        self._orders: list[Order] = []
        self._studio: Studio | None = None
        self._current: tuple[Drawable, Slowly[Drawn]] | None = None
        self._timer = QTimer(self, interval=2)
        self._timer.timeout.connect(self._advance)
        document.changed.connect(self._forget_stale)
        document.opened.connect(self._start_afresh)

    @property
    def is_idle(self) -> bool:
        return not self._timer.isActive()

    def results(self, items: Sequence[Item]) -> "list[Drawn | None]":
        """None for writing, and for what isn't drawn yet."""
        self._forget_stale()
        return [
            None if isinstance(item, Writing) else self._drawn.get(replace(item, title=""))
            for item in items
        ]

    def preview(self, items: Sequence[Item]) -> None:
        """Draws these, in place of whatever the preview asked for before."""
        self._previewed = _drawables(items)
        if any(item not in self._drawn for item in self._previewed):
            self._timer.start()

    def order(self, items: Sequence[Item], ready: Callable[[], object]) -> None:
        """Calls `ready` when `results` has all of them."""
        self._orders.append((_drawables(items), ready))
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._orders = []
        self._close_studio()

    def _start_afresh(self) -> None:
        """Orders were for the old project, but the preview has already asked for the new one's."""
        self.stop()
        self.preview(self._previewed if self._document.is_open else ())

    def _close_studio(self) -> None:
        if self._studio:
            self._studio.close()
        self._studio = self._current = None

    def _forget_stale(self) -> None:
        now = self._document.project.source.table, self._document.hidden
        if now != self._drawn_from:
            self._drawn_from, self._drawn = now, {}
            self._close_studio()

    def _advance(self) -> None:
        from ui.text.report import Drawn

        if not self._current and not self._start_next():
            return
        assert self._current
        item, work = self._current
        try:
            next(work)
        except StopIteration as end:
            self._keep(item, end.value)
        except Exception:
            self._keep(item, Drawn((), problem="Plumbline ran into a fault of its own here."))
            raise

    def _keep(self, item: Drawable, drawn: "Drawn") -> None:
        self._drawn[item], self._current = drawn, None
        self.progressed.emit()

    def _start_next(self) -> bool:
        from ui.qt.reporting.studio import Studio

        self._forget_stale()
        wanted = self._orders[0][0] if self._orders else self._previewed
        if item := next((each for each in wanted if each not in self._drawn), None):
            source, hidden = self._document.project.source, self._document.hidden
            self._studio = self._studio or Studio(source, hidden, blocking=False)
            self._current = item, self._studio.draw(item)
        elif self._orders:
            self._orders.pop(0)[1]()
        else:
            self.stop()
            for spare in [each for each in self._drawn if each not in wanted][:-SPARE]:
                del self._drawn[spare]
        return bool(item)


def press_of(document: Document) -> Press:
    return document.findChild(Press) or Press(document)
