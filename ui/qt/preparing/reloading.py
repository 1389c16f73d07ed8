"""Takes a changed source under the same steps, and raises those that no longer suit it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from model.errors import PlumblineError
from model.steps import Paused
from ui.files.project import Project
from ui.files.reading import read_file
from ui.files.source import DATA_SUFFIXES, Source
from ui.qt.dialogs import ask_open
from ui.qt.preparing.applying import apply_project
from ui.qt.window import Window
from ui.text.numbers import count
from ui.text.steps import step_text


def is_fixed(project: Project) -> bool:
    """Marks come from the instructor's data."""
    return bool(project.coursework and project.coursework.attempt)


def take_source(window: Window, label: str, source: Source) -> None:
    """One undo step."""
    if is_fixed(project := window.document.project):
        window.banner.problem("A lab's data can't be changed.")
    else:
        apply_project(window.document, label, replace(project, source=source))


def reload(window: Window, *, ask: bool = False) -> None:
    """A project stores no path, so the user says where its data file is now."""
    document, old = window.document, window.document.project.source
    if old.path and not ask:
        path = Path(old.path)
    elif chosen := ask_open(window, f"Find {old.name}", "Data", list(DATA_SUFFIXES)):
        path = chosen
    else:
        return

    def done(source: Source) -> None:
        if document.project.source is old:
            take_source(window, "Reload", source)
            rows = count(len(source.table), "row")
            document.notice.emit(f"Read {rows} from {source.name}. There were {len(old.table):,}.")

    def failed(error: PlumblineError) -> None:
        window.banner.problem(str(error), ("Find the file…", partial(reload, window, ask=True)))

    read = partial(read_file, path, old.reading.asked)
    document.worker.run("reloading", f"Reading {path.name}", read, done, failed)


class PauseWatch(QObject):
    """Tells of each step that comes to be paused because it doesn't suit the data."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._told: list[Paused] = []
        # Afterwards, since an edit clears the banner as it ends.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._tell)
        window.document.changed.connect(self._timer.start)

    def _tell(self) -> None:
        steps = self._window.document.analysis.steps
        paused = [step for step in steps if isinstance(step, Paused) and step.reason]
        new = [step for step in paused if step not in self._told]
        self._told = paused
        if new:
            others = f" In all, {len(new)} steps are not applied." * (len(new) > 1)
            self._window.banner.problem(
                f"Step {steps.index(new[0]) + 1}, {step_text(new[0].step)}, is not applied. "
                f"{new[0].reason}{others} Click a step on the left to change or remove it."
            )
