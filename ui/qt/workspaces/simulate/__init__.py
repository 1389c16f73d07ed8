"""Simulate."""

from ui.qt.document import Document
from ui.qt.view import View


class Empty(View):
    key, title = "empty", "Empty"

    def __init__(self, document: Document) -> None:
        super().__init__(document)

    def refresh(self) -> None:
        self.explain("Nothing here.")


VIEWS = (Empty,)
