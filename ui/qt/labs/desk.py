"""Keeps the window in step with the open lab, and carries out the Lab menu's commands."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from model.labs.coursework import Attempt, Coursework
from model.labs.lab import Lab
from model.labs.playing import furthest, hidden_now, with_locks_of
from ui.files.project import HAND_IN_SUFFIX, LAB_SUFFIX, Project
from ui.files.shipped_labs import ShippedLab
from ui.qt.dialogs import ask_folder, ask_open
from ui.qt.window import Window

if TYPE_CHECKING:
    from ui.qt.labs.author_panel import AuthorPanel
    from ui.qt.labs.panel import LabPanel
    from ui.qt.labs.student_panel import StudentPanel


def load_for_student(path: Path) -> Project:
    from ui.files.lab_files import open_as_student

    return open_as_student(path)


def load_for_author(path: Path) -> Project:
    from ui.files.lab_files import open_as_author

    return open_as_author(path)


class Desk(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self._shown: LabPanel | None = None
        self._put_away = False
        self._attempt: Attempt | None = None
        # Before any view is built, so that none draws what the step hides.
        self._document.changed.connect(self._follow)
        self._document.opened.connect(self._bring_back)

    @property
    def _coursework(self) -> Coursework | None:
        return self._document.project.coursework

    @cached_property
    def _student(self) -> "StudentPanel":
        from ui.qt.labs.student_panel import StudentPanel

        return StudentPanel(self._window)

    @cached_property
    def _author(self) -> "AuthorPanel":
        from ui.qt.labs.author_panel import AuthorPanel

        return AuthorPanel(self._window)

    @property
    def _panel(self) -> "LabPanel":
        return self._student if self.is_playing() else self._author

    def has_lab(self) -> bool:
        return self._coursework is not None

    def is_playing(self) -> bool:
        return bool(self._coursework and self._coursework.attempt)

    def is_students(self) -> bool:
        return bool(self._coursework and self._coursework.is_hand_in)

    def is_authors(self) -> bool:
        return self.has_lab() and not self.is_students()

    def can_write(self) -> bool:
        return self._document.is_open and not self.has_lab()

    def can_turn(self, by: int) -> bool:
        now = self._coursework
        return bool(now and 0 <= now.index + by <= furthest(now))

    def _follow(self) -> None:
        document, coursework = self._document, self._coursework
        attempt = coursework.attempt if coursework else None
        if coursework and attempt and self._attempt and document.history.count():
            kept = with_locks_of(attempt, self._attempt)
            if kept != attempt:
                project = replace(document.project, coursework=replace(coursework, attempt=kept))
                document.swap(replace(document.snapshot, project=project))
                return
        self._attempt = attempt
        document.hide(hidden_now(coursework))
        self._place_panel()

    def _place_panel(self) -> None:
        wanted = self._panel if self.has_lab() and not self._put_away else None
        if wanted is not self._shown:
            self._shown = wanted
            self._window.bench.show_guide(wanted)

    def _bring_back(self) -> None:
        self._put_away = False
        self._place_panel()

    def swap_panel(self) -> None:
        self._put_away = not self._put_away
        self._place_panel()

    def focus_panel(self) -> None:
        self._bring_back()
        self._panel.take_focus()

    def turn(self, by: int) -> None:
        self._bring_back()
        self._panel.turn(by)

    def submit(self) -> None:
        self._bring_back()
        self._student.question.submit()

    def hand_in(self) -> None:
        self._bring_back()
        self._student.hand_in()

    def export_report(self) -> None:
        from ui.qt.labs.work_report import export_report

        export_report(self._window)

    def start(self, lab: ShippedLab) -> None:
        self._window.opener.open(f"Opening {lab.title}", partial(load_for_student, lab.path))

    def ask_lab(self) -> None:
        suffixes = [LAB_SUFFIX, HAND_IN_SUFFIX]
        if path := ask_open(self._window, "Open a lab", "Labs and hand-ins", suffixes):
            self._window.opener.open_path(path)

    def write_lab(self) -> None:
        from ui.files.lab_files import new_identity

        project = replace(self._document.project, coursework=Coursework(Lab(new_identity())))
        self._document.commit("Start a lab", project)
        self.focus_panel()

    def ask_to_edit(self) -> None:
        if path := ask_open(self._window, "Edit a lab", "Labs", [LAB_SUFFIX]):
            self._window.opener.open(f"Opening {path.name}", partial(load_for_author, path), path)

    def edit_copy(self, lab: ShippedLab) -> None:
        self._window.opener.open(f"Opening {lab.title}", partial(load_for_author, lab.path))

    def ask_to_grade(self) -> None:
        if path := ask_open(self._window, "The lab to grade", "Labs", [LAB_SUFFIX]):
            self.grade(path)

    def grade_open_lab(self) -> None:
        self.grade(self._document.project)

    def grade(self, lab: Project | Path) -> None:
        from ui.qt.labs.class_window import grade_and_show

        if folder := ask_folder(self._window, "The folder of hand-ins"):
            grade_and_show(self._window, lab, folder)
