"""The open project, its undo history and the one door for edits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from model.analysis import Analysis, Hidden, Workspace
from model.arrays import Floats, Integers, Mask
from model.plotting.pairing import default_pair
from model.preparing.preparation import Prepared, prepare
from model.table import Table
from ui.files.project import Project
from ui.files.source import Source
from ui.qt.worker import GRACE_SECONDS, Worker

LONG_TABLE = 300_000
PREPARING = "preparing"


@dataclass(frozen=True)
class Snapshot:
    project: Project
    prepared: Prepared


@dataclass(frozen=True)
class LiveColumn:
    """A result shown beside the data, computed only for the positions asked for."""

    name: str
    at: Callable[[Integers], Floats]


@dataclass(frozen=True)
class Usage:
    """How many rows the view on show is using, and what it has to say about the rest."""

    rows: int
    notes: tuple[str, ...] = ()


NOTHING = Snapshot(Project(Source("", Table(()))), Prepared(Table(())))


class Document(QObject):
    changed = Signal()
    opened = Signal()
    selected = Signal()
    live_columns_changed = Signal()
    usage_changed = Signal()
    problem = Signal(str)
    notice = Signal(str)
    open_requested = Signal(object)
    """A project to open in place of this one."""
    reading_requested = Signal()
    report_requested = Signal(str)
    """The name of a plot or table in the current view."""

    def __init__(self, parent: QObject | None = None, *, blocking: bool = False) -> None:
        super().__init__(parent)
        self.worker = Worker(self, blocking=blocking)
        self.worker.problem.connect(self.problem)
        self.history = QUndoStack(self)
        self.snapshot = NOTHING
        self.selection: Mask | None = None
        self.live_columns: tuple[LiveColumn, ...] = ()
        self.leading_columns: tuple[str, ...] = ()
        self.usage: Usage | None = None
        self.hidden: frozenset[Hidden] = frozenset()

    @property
    def is_open(self) -> bool:
        return self.snapshot is not NOTHING

    @property
    def project(self) -> Project:
        return self.snapshot.project

    @property
    def analysis(self) -> Analysis:
        return self.project.analysis

    @property
    def table(self) -> Table:
        """The data after the steps."""
        return self.snapshot.prepared.table

    @property
    def notes(self) -> tuple[str, ...]:
        """What reading and the steps left out."""
        return self.project.source.reading.notes + self.snapshot.prepared.notes

    def start(self, snapshot: Snapshot = NOTHING) -> None:
        """Begins afresh, with no history. The default closes the project."""
        self.history.clear()
        self.hidden = frozenset()
        self.swap(snapshot)
        self.opened.emit()

    def shut_down(self) -> None:
        self.worker.shut_down()
        self.history.blockSignals(True)  # A stack signals as it is destroyed.

    def edit(self, label: str, analysis: Analysis, *, merge: bool = False) -> None:
        """One undo step. With `merge`, a run of edits with one label is a single step."""
        self.commit(label, replace(self.project, analysis=analysis), merge=merge)

    def commit(self, label: str, project: Project, *, merge: bool = False) -> None:
        """Like `edit`, for the source, report or lab. Steps that fail change nothing."""
        push = partial(self.push, label, merge=merge)
        same_data = project.source.table is self.project.source.table
        if not same_data or project.analysis.steps != self.analysis.steps:
            self.worker.run(PREPARING, "Preparing the data", lambda: snapshot_of(project), push)
        elif project != self.project:
            push(replace(self.snapshot, project=project))

    def push(self, label: str, snapshot: Snapshot, *, merge: bool = False) -> None:
        self.history.push(_Swap(self, label, snapshot, merge))

    def show_view(self, workspace: Workspace, view: str = "") -> None:
        """Outside undo, which returns to the view where each edit was made."""
        analysis = self.analysis.at_view(workspace, view)
        self.swap(replace(self.snapshot, project=replace(self.project, analysis=analysis)))

    def hide(self, hidden: frozenset[Hidden]) -> None:
        if hidden != self.hidden:
            self.hidden = hidden
            self.changed.emit()

    def select(self, positions: Integers | None, *, add: bool = False) -> None:
        mask = np.zeros(len(self.table), np.bool_)
        if positions is not None:
            mask[positions] = True
        if add and self.selection is not None:
            mask |= self.selection
        self.selection = mask if mask.any() else None
        self.selected.emit()

    def show_columns(self, leading: tuple[str, ...] = (), *live: LiveColumn) -> None:
        """The data table starts with the `leading` columns, then the `live` ones."""
        self.leading_columns, self.live_columns = leading, live
        self.live_columns_changed.emit()

    def show_usage(self, usage: Usage | None) -> None:
        if usage != self.usage:
            self.usage = usage
            self.usage_changed.emit()

    def swap(self, snapshot: Snapshot) -> None:
        self.worker.drop(PREPARING)
        other_rows = snapshot.prepared.table is not self.table
        self.snapshot = snapshot
        # Few jobs on a long table end within the grace, so waiting would only hold the window.
        self.worker.most_grace = GRACE_SECONDS / (6 if len(self.table) > LONG_TABLE else 1)
        if other_rows:
            self.selection, self.live_columns = None, ()
        self.changed.emit()
        if other_rows:
            self.selected.emit()


def snapshot_of(project: Project) -> Snapshot:
    """Applies the steps, and picks x and y if the table has no such columns."""
    analysis = project.analysis
    prepared = prepare(project.source.table, analysis.steps)
    chosen = [name for name in (analysis.x, analysis.y) if name]
    if not chosen or any(name not in prepared.table for name in chosen):
        analysis = analysis.with_pair(*default_pair(prepared.table))
    if analysis.colour not in prepared.table:
        analysis = replace(analysis, colour="")
    return Snapshot(replace(project, analysis=analysis), prepared)


class _Swap(QUndoCommand):
    def __init__(self, document: Document, label: str, after: Snapshot, merge: bool) -> None:
        super().__init__(label)
        self._document, self._merge = document, merge
        self._before, self._after = document.snapshot, after

    def undo(self) -> None:
        self._document.swap(self._before)

    def redo(self) -> None:
        self._document.swap(self._after)

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Swap) or other.text() != self.text():
            return False
        self._after = other._after
        return True
