"""What the student's panel and the author's share: the lab, and going from step to step."""

from dataclasses import replace

from model.analysis import Analysis
from model.labs.coursework import Coursework
from model.labs.playing import furthest, opening_view, recorded
from ui.qt.controls import announce
from ui.qt.document import Document
from ui.qt.fields import Choice
from ui.qt.follower import Follower
from ui.qt.preparing.applying import apply_project
from ui.qt.window import Window
from ui.text.labs import step_title


def current(document: Document) -> Coursework | None:
    """With the view on show counted as work done."""
    coursework = document.project.coursework
    return recorded(coursework, document.analysis) if coursework else None


def commit(
    document: Document,
    label: str,
    coursework: Coursework,
    analysis: Analysis | None = None,
    *,
    merge: bool = False,
) -> None:
    analysis = analysis or document.analysis
    project = replace(document.project, coursework=coursework, analysis=analysis)
    document.commit(label, project, merge=merge)


class LabPanel(Follower):
    def __init__(self, window: Window) -> None:
        super().__init__(window.document)
        self.main = window
        self.setParent(window)
        self.hide()
        self.steps = Choice[int]("Step", self.go_to)

    @property
    def coursework(self) -> Coursework:
        coursework = current(self.document)
        assert coursework
        return coursework

    def take_focus(self) -> None:
        raise NotImplementedError

    def turn(self, by: int) -> None:
        self.go_to(self.coursework.index + by)

    def go_to(self, index: int) -> None:
        coursework = self.coursework
        if index > (last := furthest(coursework)):
            self.document.notice.emit(f"Lock your guess in step {last + 1} first.")
            self.refresh()
        elif index != coursework.index:
            self.open_step(f"Go to step {index + 1}", replace(coursework, at=index))

    def open_step(self, label: str, coursework: Coursework) -> None:
        document, view = self.document, opening_view(coursework)
        if view and view.steps != document.analysis.steps and not coursework.attempt:
            # After the data are reloaded, the author must still reach a step to mend it.
            project = replace(document.project, coursework=coursework, analysis=view)
            apply_project(document, label, project)
        else:
            commit(document, label, coursework, view)
        if step := coursework.step:
            announce(self, f"Step {step_title(coursework.index + 1, step)}. {step.text}")
