"""Widgets that follow the document."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ui.qt.document import Document


class Follower(QWidget):
    """Refreshes when the document changes, or when next shown: a hidden widget does no work."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        document.changed.connect(self._document_changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _document_changed(self) -> None:
        self._follow()

    def _follow(self) -> None:
        if self.isVisible() and self.document.is_open:
            self.refresh()
