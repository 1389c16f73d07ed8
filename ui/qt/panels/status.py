"""The status line: rows used and left out, notes, how the file was read, and work in progress."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QSizePolicy, QStatusBar, QWidget

from ui.qt.controls import box, button, label, literal, row
from ui.qt.document import Document
from ui.text.numbers import count
from ui.text.rows import shortened


class Status(QStatusBar):
    def __init__(self, document: Document, show_reading: Callable[[], object]) -> None:
        super().__init__()
        self.document = document
        self.rows = label(wrap=False)
        self.notes = button("", self._show_notes, "quiet", "Everything left out or guessed")
        self.notes.setAccessibleName("Notes")
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.reading = button("", show_reading, "quiet", "See or change how the file was read")
        self.task = label(wrap=False)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(120, 10)
        self.progress.setAccessibleName("Progress")
        self.cancel = button("Cancel", document.worker.cancel, "quiet")
        self.busy = box(row(self.task, self.progress, self.cancel))
        self.busy.hide()
        line = row(self.rows, self.notes, self.busy, self.reading, spacing=10)
        line.setStretch(1, 1)
        line.setContentsMargins(8, 0, 4, 0)
        self.addPermanentWidget(box(line), 1)
        self.setSizeGripEnabled(False)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._show_progress)
        document.worker.activity.connect(self._watch)
        for signal in (document.changed, document.usage_changed, document.selected):
            signal.connect(self._refresh)
        self._refresh()

    def _sentences(self) -> list[str]:
        usage = self.document.usage
        refusals = filter(None, (column.refusal for column in self.document.table.columns))
        return list(
            dict.fromkeys((*(usage.notes if usage else ()), *self.document.notes, *refusals))
        )

    def _refresh(self) -> None:
        document = self.document
        source, usage = document.project.source, document.usage
        total = max(len(source.table), len(document.table))
        used = usage.rows if usage else len(document.table)
        parts = [count(total, "row")] * document.is_open
        if usage:
            parts = [f"{count(used, 'row')} used, {total - used:,} left out"]
        elif used < total:
            parts = [f"The steps keep {used:,} of {count(total, 'row')}"]
        if document.selection is not None:
            parts.append(f"{np.count_nonzero(document.selection):,} selected")
        self.rows.setText(" · ".join(parts))
        self.reading.setText(
            literal(shortened(f"How the file was read: {source.reading.summary}", 62))
        )
        self.reading.setVisible(bool(source.reading.summary))
        self._fit_notes()

    def _fit_notes(self) -> None:
        notes = self._sentences()
        text = f"{count(len(notes), 'note')}: {notes[0]}" if notes else ""
        room = self.notes.width() - 16
        self.notes.setText(
            literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))
        )
        self.notes.setEnabled(bool(notes))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self._fit_notes)

    def _show_notes(self) -> None:
        text = QPlainTextEdit("\n\n".join(self._sentences()), readOnly=True)
        text.setAccessibleName("Notes")
        # Only a plain widget closes on Escape or a click outside; a text box would keep both.
        popup = QWidget(self, Qt.WindowType.Popup)
        popup.setLayout(row(text))
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popup.resize(560, 200)
        corner = self.notes.mapToGlobal(self.notes.rect().topLeft())
        popup.move(corner.x(), corner.y() - popup.height())
        popup.show()
        text.setFocus()

    def _watch(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        jobs = [job for job in self.document.worker.jobs.values() if job.label]
        self.busy.setVisible(bool(jobs))
        self._fit_notes()
        if not jobs:
            self._timer.stop()
            return
        self.task.setText(shortened(jobs[0].label) + "…")
        self.progress.setMaximum(0 if jobs[0].fraction is None else 100)
        self.progress.setValue(round(100 * (jobs[0].fraction or 0)))
