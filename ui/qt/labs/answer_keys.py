"""A step's right answer, worked out off the window's thread."""

from PySide6.QtWidgets import QWidget

from model.labs.marking import AnswerKey, answer_key
from ui.qt.derived import Derived
from ui.qt.document import Document


def derived_key(owner: QWidget, document: Document, label: str) -> Derived[AnswerKey]:
    """A hidden owner lets go when other work opens, since the answer holds its table."""
    key = Derived(document.worker, label, answer_key)
    document.opened.connect(lambda: None if owner.isVisible() else key.forget())
    return key
