"""The report as it will be handed in, and the controls that build it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from model.report import Exhibit, Item, Report, Writing
from ui.qt.controls import box, button, column, form, label, row, rule, scrolling
from ui.qt.document import Document
from ui.qt.reporting.code import show_code
from ui.qt.reporting.contents import data_of, offered, whole_report, with_steps
from ui.qt.reporting.handing_in import edit_report, export_report
from ui.qt.reporting.press import press_of
from ui.qt.view import View
from ui.qt.workspaces.report.editor import ItemEditor, TextField
from ui.qt.workspaces.report.sheet import Sheet
from ui.text.report import Drawn, compose


class ReportPage(View):
    key, title = "page", "Report"
    uses_pair = uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.press = press_of(document)
        self.selected: int | None = None
        self._shown: list[tuple[object, Drawn | None]] = []
        self.sheet = Sheet(self._select, self._write)
        self._scroll = scrolling(box(row(None, self.sheet, None, margin=14)))
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.heading = TextField("Title of the report", self._set_title)
        self.author = TextField("Your name", self._set_author)
        self.whole = button("Add the whole report", self._add_whole, "primary")
        self.clear = button("Clear", self._clear, tip="Remove every item")
        self.result = button("Add a result ▾", self._offer)
        self.editor = ItemEditor(self._change, self._move, self._remove)
        self.hint = label("Click an item on the page to caption, move or remove it.", "muted")
        self.stale = box(
            column(
                label("Some results were added before the data's latest steps.", "problem"),
                button("Redo them with the latest steps", self._renew),
            )
        )
        self.arrange(
            self._scroll,
            form(("Title", self.heading), ("Name", self.author)),
            self.whole,
            row(
                button("Add text", lambda: self._add(Writing())),
                button("Add heading", lambda: self._add(Writing(heading=True))),
            ),
            row(self.result, self.clear),
            self.stale,
            self.hint,
            self.editor,
            rule(),
            row(
                button("Export HTML…", partial(export_report, self, document, "html")),
                button("Export PDF…", partial(export_report, self, document, "pdf")),
            ),
            button("Show the code…", partial(show_code, self, document)),
        )
        moves = {"Alt+Up": partial(self._move, -1), "Alt+Down": partial(self._move, 1)}
        for keys, act in (moves | {"Del": self._remove}).items():
            shortcut = QShortcut(QKeySequence(keys), self.sheet, act)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.press.progressed.connect(self._follow)

    @property
    def report(self) -> Report:
        return self.document.project.report

    def refresh(self) -> None:
        self.show_centre()
        report, data = self.report, data_of(self.document.snapshot)
        items = report.items
        results = self._results(items)
        self.sheet.show_page(items, compose(report, data, results))
        self.heading.show_text(report.title, data.title)
        self.author.show_text(report.author, "")
        steps = [item.analysis.steps for item in items if not isinstance(item, Writing)]
        self.stale.setVisible(any(own != data.steps for own in steps))
        self.clear.setEnabled(bool(items))
        at = self.selected = self.selected if self.selected in range(len(items)) else None
        for index, card in enumerate(self.sheet.cards):
            card.mark(index == at)
        self.hint.setVisible(at is None and bool(items))
        self.editor.setVisible(at is not None)
        if at is not None:
            self.editor.show_item(items[at], results[at], at == 0, at == len(items) - 1)

    def _results(self, items: tuple[Item, ...]) -> list[Drawn | None]:
        """While a figure is drawn again for a new label, the old drawing keeps its place."""
        results = self.press.results(items)
        self.press.preview(items)
        for index, (item, (old, drawn)) in enumerate(zip(items, self._shown, strict=False)):
            if self._subject(item) == old:
                results[index] = results[index] or drawn
        self._shown = list(zip(map(self._subject, items), results, strict=True))
        return results

    def _subject(self, item: Item) -> object:
        """Everything that a drawing depends on, apart from its looks."""
        shown = (item.analysis, item.name) if isinstance(item, Exhibit) else item
        return shown, self.document.project.source.table, self.document.hidden

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.press.preview(())

    def _edit(self, label: str, report: Report, *, merge: bool = False) -> None:
        edit_report(self.document, label, report, merge=merge)

    def _select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self._follow()

    def _go_to(self, index: int) -> None:
        if self.sheet.cards:
            card = self.sheet.cards[index := min(index, len(self.sheet.cards) - 1)]
            card.setFocus()
            self._select(index)
            QTimer.singleShot(0, card, lambda: self._scroll.ensureWidgetVisible(card))

    def _set_title(self, text: str) -> None:
        self._edit("Change the report's title", replace(self.report, title=text), merge=True)

    def _set_author(self, text: str) -> None:
        self._edit("Change the report's author", replace(self.report, author=text), merge=True)

    def _add(self, *items: Item) -> None:
        """After the selected item, or else at the end."""
        at = len(self.report.items) if self.selected is None else self.selected + 1
        self._edit("Add to report", self.report.spliced(at, at, *items))
        self._go_to(at + len(items) - 1)

    def _clear(self) -> None:
        self._edit("Clear the report", replace(self.report, items=()))
        self.document.notice.emit("Cleared the report. Undo brings it back.")

    def _add_whole(self) -> None:
        before = len(self.report.items)
        items = (*self.report.items, *whole_report(self.analysis, self.document.hidden))
        self._edit("Add the whole report", replace(self.report, items=items))
        if before:
            self.document.notice.emit("Added the whole report after what was there.")
            self._go_to(before)

    def _offer(self) -> None:
        menu = QMenu(self.result)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, items in offered(self.analysis).items():
            menu.addAction(name, partial(self._add, *items)).setEnabled(bool(items))
        menu.popup(self.result.mapToGlobal(self.result.rect().bottomLeft()))

    def _write(self, index: int, text: str) -> None:
        if isinstance(item := self.report.items[index], Writing):
            written = self.report.spliced(index, index + 1, replace(item, text=text))
            self._edit(f"Write in item {index + 1}", written, merge=True)

    def _change(self, label: str, item: Item) -> None:
        if (at := self.selected) is not None:
            self._edit(label, self.report.spliced(at, at + 1, item), merge=True)

    def _move(self, by: int) -> None:
        if (at := self.selected) is not None and 0 <= at + by < len(self.report.items):
            self._edit("Move an item", self.report.swapped(min(at, at + by)))
            self._go_to(at + by)

    def _remove(self) -> None:
        if (at := self.selected) is not None:
            self._edit("Remove from report", self.report.spliced(at, at + 1))
            self._go_to(at)

    def _renew(self) -> None:
        self._edit("Redo the report's results", with_steps(self.report, self.analysis.steps))
