"""How the file was read: its raw lines beside the table, with every decision open to change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSplitter

from model.errors import PlumblineError
from ui.files.project import Project
from ui.files.reading.preview import Preview, preview
from ui.files.source import ReadOptions, Source
from ui.qt.controls import announce, box, button, column, label, row, say
from ui.qt.panels.import_choices import ImportChoices
from ui.qt.panels.import_tables import NoteList, RawLines, ReadTable
from ui.qt.preparing.reloading import take_source
from ui.text.numbers import count
from ui.text.rows import shortened

if TYPE_CHECKING:
    from ui.qt.window import Window

TITLE = "How the file was read"
MOST_NA_REMEDIES = 3


def show_preview(window: "Window", unread: Path | None) -> None:
    """For the open data, or for the file `unread` that failed to open."""
    for earlier in window.findChildren(ImportPreview):
        earlier.close()
    ImportPreview(window, unread).begin()


class ImportPreview(QDialog):
    """Choices are tried here first. The open work changes only on Apply, or by a remedy."""

    def __init__(self, window: "Window", unread: Path | None) -> None:
        super().__init__(window)
        self._window, self._unread = window, unread
        self._open = None if unread else window.document.project.source
        self._origin = unread or _origin(window.document.project)
        self._name = self._open.name if self._open else Path(unread or "").name
        self._options = self._open.reading.asked if self._open else ReadOptions()
        self._shown = Preview(self._open)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._build()
        self.resize(min(1080, window.width() - 60), min(640, window.height() - 60))
        self.finished.connect(self._stop)
        window.document.changed.connect(self._close_if_outdated)

    def begin(self) -> None:
        self._show(self._shown)
        self.show()
        self._try(self._options, self._open)

    def _build(self) -> None:
        self._heading, self._problem = label(role="title"), label(role="problem")
        self._choices = ImportChoices(self._change)
        self._raw, self._table = RawLines(self._take_names_from), ReadTable()
        self._notes, self._remedies = NoteList(), row()
        hint = label("As saved. Double-click the line that holds the names.", "muted")
        self._raw_side = box(column(hint, self._raw))
        self._size = label(role="muted")
        sides = QSplitter(childrenCollapsible=False)
        sides.addWidget(self._raw_side)
        sides.addWidget(read_side := box(column(self._size, self._table)))
        self._raw_side.setContentsMargins(0, 0, 6, 0)
        read_side.setContentsMargins(6, 0, 0, 0)
        sides.setSizes([420, 620])
        self._apply = button("Open" if self._unread else "Apply", self._use_and_close, "primary")
        close = button("Close", self.reject)
        close.setAutoDefault(False)
        self._apply.setAutoDefault(False)
        layout = column(self._heading, self._choices, self._problem, sides, margin=12, spacing=8)
        layout.setStretchFactor(sides, 1)
        layout.addWidget(self._notes)
        layout.addLayout(row(self._remedies, None, self._apply, close))
        self.setLayout(layout)

    def _change(self, **changes: Any) -> None:
        self._try(replace(self._options, **changes))

    def _take_names_from(self, line: int) -> None:
        self._change(header_row=line)

    def _remedy(self, **changes: Any) -> None:
        """Takes effect at once on the open data."""
        self._try(replace(self._options, **changes), then=self._use if self._open else None)

    def _try(
        self,
        options: ReadOptions,
        known: Source | None = None,
        then: Callable[[], None] | None = None,
    ) -> None:
        if self._origin is None:
            return
        self._options = options
        self._apply.setEnabled(False)
        self._size.setText("Reading…")

        def done(result: Preview) -> None:
            self._show(result)
            if then and result.source:
                then()

        def failed(error: PlumblineError) -> None:
            self._show(replace(self._shown, source=None, problem=str(error)))

        work = partial(preview, self._origin, self._name, options, known)
        self._window.document.worker.run(self, f"Reading {self._name}", work, done, failed)

    def _show(self, shown: Preview) -> None:
        self._shown, source = shown, shown.source
        summary = source.reading.summary if source else ""
        self._heading.setText(": ".join(filter(None, [self._name, summary])))
        say(self._problem, shown.problem)
        announce(self, shown.problem or summary)
        self._choices.show_options(self._options, shown, pasted=isinstance(self._origin, str))
        self._raw_side.setVisible(bool(shown.lines))
        self._raw.show_lines(shown.lines, source.reading.decided.header_row if source else None)
        self._table.show_table(source.table if source else None)
        self._size.setText(f"As read: {_shape(source)}" if source else "Nothing could be read.")
        notes = _notes(source) if source else []
        if self._origin is None:
            notes.insert(
                0,
                "This table is stored in the project. To read it another way, open its data file.",
            )
        self._notes.show_notes(notes)
        self._notes.setVisible(source is not None)
        self._offer_remedies(source if self._origin is not None else None)
        self._apply.setEnabled(source is not None and source is not self._open)

    def _offer_remedies(self, source: Source | None) -> None:
        while (item := self._remedies.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        for text, changes in _remedies(source) if source else ():
            made = button(text, partial(self._remedy, **changes))
            made.setAutoDefault(False)
            self._remedies.addWidget(made)

    def _use(self) -> None:
        if (source := self._shown.source) is None:
            return
        if self._unread:
            self._window.opener.open(f"Opening {self._name}", lambda: Project(source), self._unread)
        else:
            self._open = source
            self._apply.setEnabled(False)
            take_source(self._window, "Read the file again", source)

    def _use_and_close(self) -> None:
        self._use()
        self.accept()

    def _close_if_outdated(self) -> None:
        """Undo or another file has replaced the table that this is about."""
        source = self._window.document.project.source
        if self._open and source is not self._open:
            self.reject()

    def _stop(self) -> None:
        self._window.document.worker.drop(self)


def _origin(project: Project) -> Path | str | None:
    if project.sheet is not None:
        return None
    return Path(project.source.path) if project.source.path else project.source.pasted


def _shape(source: Source) -> str:
    return f"{count(len(source.table), 'row')}, {count(len(source.table.columns), 'column')}"


def _notes(source: Source) -> list[str]:
    columns = source.table.columns
    refusals = [one.refusal for one in columns if one.refusal]
    return [*refusals, *source.reading.notes, *(note for one in columns for note in one.notes)]


def _remedies(source: Source) -> list[tuple[str, dict[str, Any]]]:
    reading, asked = source.reading, source.reading.asked
    offers: list[tuple[str, dict[str, Any]]] = []
    if reading.unclear_dates:
        orders = (("Day first (31/12)", True), ("Month first (12/31)", False))
        offers += [(text, {"day_first": way}) for text, way in orders if way != asked.day_first]
    if reading.has_totals:
        text = "Leave the totals out" if asked.keep_totals else "Put the totals back"
        offers.append((text, {"keep_totals": not asked.keep_totals}))
    # A button for each of many columns would not fit, so those share one.
    names = reading.na_columns
    groups = [(name,) for name in names] if len(names) <= MOST_NA_REMEDIES else [names]
    for group in groups:
        where = f"“{shortened(group[0], 16)}”" if len(group) == 1 else f"{len(group)} columns"
        if set(group) <= set(asked.keep_na):
            others = tuple(name for name in asked.keep_na if name not in group)
            offers.append((f"NA is missing in {where}", {"keep_na": others}))
        else:
            offers.append((f"Keep NA in {where}", {"keep_na": (*asked.keep_na, *group)}))
    return offers
