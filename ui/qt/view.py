"""What every view of the data shares: following the document, drags, and slow results."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from model.analysis import Analysis
from model.arrays import Floats
from model.regression.fit import Fit
from model.table import Column
from ui.qt.controls import Item, box, button, column, label, row, scrolling
from ui.qt.derived import DRAG_GRACE_SECONDS, Derived, Result
from ui.qt.document import Document
from ui.qt.follower import Follower
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.plot import Plot
from ui.qt.theme import theme
from ui.qt.worker import GRACE_SECONDS, StoppedError


class View(Follower):
    """One idea: plots in the centre, controls and figures in `side`.

    `refresh` draws everything from `self.analysis`. It also runs for each frame of a drag, so
    whatever grows with the rows belongs in a `Derived`.
    """

    key: ClassVar[str]
    """Saved in projects and labs."""
    title: ClassVar[str]
    uses_pair: ClassVar[bool] = True
    takes_none: ClassVar[bool] = False
    """Whether x or y may be left unchosen."""
    uses_colour: ClassVar[bool] = False
    uses_table: ClassVar[bool] = True
    side_width: ClassVar[int] = 310

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._draft: Analysis | None = None
        self._derived: list[Derived[Any]] = []
        self.side: QWidget = QWidget()
        self.results: list[QWidget] = []
        """Parts of `side` that go away with the centre while there is no result."""
        self.message = label(role="title")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._retry = button("Try again", self._try_again)
        self._reread = button("Choose how to read it…", document.reading_requested.emit, "primary")
        self._pages = QStackedWidget()
        notice = column(
            None, self.message, row(None, self._retry, self._reread, None), None, margin=40
        )
        self._pages.addWidget(box(notice))
        self.setLayout(column(self._pages))
        theme.changed.connect(self._follow)

    @staticmethod
    def takes(column: Column) -> bool:
        """Whether to offer this column as x or y."""
        return column.is_numeric or bool(column.refusal)

    def arrange(self, centre: QWidget | QLayout, *side: Item) -> None:
        self._pages.addWidget(box(centre) if isinstance(centre, QLayout) else centre)
        self.side = scrolling(box(column(*side, None, margin=10)))

    @property
    def analysis(self) -> Analysis:
        return self._draft or self.document.analysis

    @property
    def dragging(self) -> bool:
        return self._draft is not None

    def preview(self, analysis: Analysis) -> None:
        """One frame of a drag."""
        self._draft = analysis
        self.refresh()

    def release(self, label: str, nudged: bool = False) -> None:
        """Ends a drag as one undo step. A run of key presses is one step too."""
        if draft := self._draft:
            self._draft = None
            if draft == self.document.analysis:
                self.refresh()
            self.document.edit(label, draft, merge=nudged)

    def derived(self, label: str, compute: Callable[..., Result]) -> Derived[Result]:
        self._derived.append(made := Derived(self.document.worker, label, compute))
        return made

    def need(self, derived: Derived[Result], *inputs: Any) -> Result | None:
        """The result, or None with the reason shown in place of the centre."""
        result = derived.get(self._follow, *inputs)
        if result is None:
            self.explain(str(derived.error or "Working…"))
            self._retry.setVisible(isinstance(derived.error, StoppedError))
        else:
            self.show_centre()
        return result

    def want(self, derived: Derived[Result], *inputs: Any) -> Result | None:
        """Like `need`, for a figure that may catch up while the rest stays in view."""
        grace = DRAG_GRACE_SECONDS if self.dragging else GRACE_SECONDS
        return derived.get(self._follow, *inputs, grace=grace)

    def chase(self, derived: Derived[Result], *inputs: Any) -> tuple[Result | None, bool]:
        """Like `want`, but a drag gets the newest result and whether it has caught up."""
        if self.dragging:
            return derived.trail(self._follow, *inputs)
        result = self.want(derived, *inputs)
        return result, result is not None

    def show_centre(self) -> None:
        self._turn_to(1)
        if self.hasFocus() and (plots := self.plots()):
            plots[0].setFocus()

    def explain(self, message: str) -> None:
        """Says why there is nothing to show, and the way out."""
        table = self.document.table
        if self.document.project.sheet is not None and len(table) < 2:
            message = "Type or paste your measurements in the sheet. The plot follows as you go."
        self.message.setText(message)
        self._reread.setVisible(
            any(each.refusal in message for each in table.columns if each.refusal)
        )
        self._retry.hide()
        self._turn_to(0)
        self.document.show_columns()
        self.document.show_usage(None)

    def plots(self) -> list[Plot]:
        """Those on show, the main one first."""
        found = [plot for part in (self, self.side) for plot in part.findChildren(Plot)]
        shown = [plot for plot in found if plot.isVisible()]
        return sorted(shown, key=lambda plot: -plot.width() * plot.height())

    def tables(self) -> list[ResultTable]:
        found = [table for part in (self, self.side) for table in part.findChildren(ResultTable)]
        return [table for table in found if table.isVisible()]

    def fit(self) -> Fit | None:
        """The fit that Export writes while this view is shown, if it has one of its own."""
        return None

    def extras(self) -> tuple[dict[str, Floats], dict[str, object]]:
        """Further per-row columns (one value a fitted row) and JSON keys for Export."""
        return {}, {}

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            for derived in self._derived:
                derived.pause()

    def retire(self) -> None:
        for derived in self._derived:
            derived.forget()
        for widget in (self, self.side):
            widget.hide()
            widget.deleteLater()

    def _turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        for widget in self.results:
            widget.setVisible(bool(page))

    def _try_again(self) -> None:
        for derived in self._derived:
            derived.pause()
        self.refresh()

    def _document_changed(self) -> None:
        self._draft = None
        self._follow()
