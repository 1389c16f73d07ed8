"""The side panel in which an instructor writes a lab."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from model.analysis import Hidden
from model.labs.coursework import Attempt
from model.labs.lab import MOST_STEPS, Lab, LabStep
from model.labs.writing import check_ready, with_step_added, with_step_moved, with_step_removed
from ui.files.lab_files import new_identity
from ui.qt.controls import Fold, box, button, check, column, label, row, rule, scrolling
from ui.qt.keeping import keeper_of
from ui.qt.keeping.keeper import finish_typing
from ui.qt.labs.handing_in import file_stem
from ui.qt.labs.inputs import TextBox, TextLine
from ui.qt.labs.panel import LabPanel, commit
from ui.qt.labs.question_editor import QuestionEditor
from ui.qt.window import Window
from ui.text.labs import lab_title, step_title

START = (
    "Set up the view that students should see first: the workspace, the columns, any filter. "
    "Then add it as a step.\n\nShift+F7 swaps this panel with the list of columns."
)
HIDE = {Hidden.BEST_FIT: "best fit", Hidden.SENTENCES: "sentences"}


class AuthorPanel(LabPanel):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setAccessibleName("Lab editor")
        self.title = TextLine("Lab title", self._set_title, "The lab's title")
        self.add = button(
            "Add step", self._add, "primary", "A new step that opens the view on show"
        )
        self.up = button("Move up", partial(self._move, -1), "quiet")
        self.down = button("Move down", partial(self._move, 1), "quiet")
        self.start = label(START, "muted")
        self.step_title = TextLine("Step title", self._set_step_title, "The step's title")
        self.text = TextBox("Instructions", self._set_text, 5, "What to do and what to notice")
        use = button("Use this view", self._use_view, tip="The step will open what is on show")
        back = button("Go back to it", self._show_view, "quiet")
        differs = label("This step opens a different view.", "muted")
        self._differs = box(column(differs, row(use, back, None), spacing=2))
        self.hides = {
            each: check(f"Hide {name}", partial(self._set_hidden, each))
            for each, name in HIDE.items()
        }
        self.question = QuestionEditor(self.document, self._edit_step)
        self._step = box(
            column(
                self._differs,
                self.step_title,
                self.text,
                row(*self.hides.values()),
                self.question,
                row(self.up, self.down, None, button("Delete step", self._delete, "quiet")),
            )
        )
        self.feedback = check("Let students check and try again", self._set_feedback)
        self.hints = check("Offer hints", self._set_hints)
        settings = Fold("For the whole lab", self.feedback, self.hints)
        body = column(self.start, self._step, settings, None)
        body.setContentsMargins(0, 0, 4, 0)
        self.preview = button("Preview as a student", self._preview)
        picker = row(self.steps, self.add)
        picker.setStretch(0, 1)
        buttons = row(self.preview, button("Save lab…", self._save))
        self.setLayout(column(rule(), self.title, picker, scrolling(box(body)), buttons, spacing=5))

    def refresh(self) -> None:
        if not (coursework := self.document.project.coursework) or coursework.attempt:
            return
        lab, step = coursework.lab, coursework.step
        self.title.show_text(lab.title)
        titles = [(step_title(at + 1, each), at) for at, each in enumerate(lab.steps)]
        self.steps.offer(titles, coursework.index)
        self.add.setEnabled(len(lab.steps) < MOST_STEPS)
        self.feedback.setChecked(lab.feedback)
        self.hints.setChecked(lab.hints)
        self.start.setVisible(not step)
        self._step.setVisible(bool(step))
        for widget in (self.steps, self.preview):
            widget.setEnabled(bool(step))
        if not step:
            return
        self.up.setEnabled(coursework.index > 0)
        self.down.setEnabled(coursework.index < len(lab.steps) - 1)
        self._differs.setVisible(step.analysis != self.document.analysis)
        self.step_title.show_text(step.title)
        self.text.show_text(step.text)
        for each, box_ in self.hides.items():
            box_.setChecked(each in step.hidden)
        self.question.show_step(step)

    def take_focus(self) -> None:
        field = self.step_title if self.coursework.step else self.title
        field.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def go_to(self, index: int) -> None:
        finish_typing()
        super().go_to(index)

    def _edit_lab(self, what: str, lab: Lab) -> None:
        commit(self.document, what, replace(self.coursework, lab=lab), merge=True)

    def _edit_step(self, what: str, step: LabStep) -> None:
        coursework = self.coursework
        self._edit_lab(f"{what} of step {coursework.index + 1}", coursework.lab.with_step(step))

    def _set_title(self, title: str) -> None:
        self._edit_lab("Change the lab's title", replace(self.coursework.lab, title=title))

    def _set_feedback(self, on: bool) -> None:
        self._edit_lab("Change the feedback", replace(self.coursework.lab, feedback=on))

    def _set_hints(self, on: bool) -> None:
        self._edit_lab("Change the hints", replace(self.coursework.lab, hints=on))

    def _set_step_title(self, title: str) -> None:
        if step := self.coursework.step:
            self._edit_step("Change the title", replace(step, title=title))

    def _set_text(self, text: str) -> None:
        if step := self.coursework.step:
            self._edit_step("Change the instructions", replace(step, text=text))

    def _set_hidden(self, what: Hidden, on: bool) -> None:
        if step := self.coursework.step:
            hidden = tuple(each for each in Hidden if (on if each is what else each in step.hidden))
            self._edit_step("Change the hidden parts", replace(step, hidden=hidden))

    def _use_view(self) -> None:
        if step := self.coursework.step:
            self._edit_step("Change the view", replace(step, analysis=self.document.analysis))

    def _show_view(self) -> None:
        self.open_step("Show the step's view", self.coursework)

    def _add(self) -> None:
        finish_typing()
        step = LabStep(new_identity(), self.document.analysis)
        commit(self.document, "Add a step", with_step_added(self.coursework, step))
        self.take_focus()

    def _move(self, by: int) -> None:
        commit(self.document, "Move the step", with_step_moved(self.coursework, by))

    def _delete(self) -> None:
        finish_typing()
        self.open_step("Delete the step", with_step_removed(self.coursework))

    def _preview(self) -> None:
        finish_typing()
        attempt = Attempt(new_identity(), preview=True)
        self.open_step("Preview the lab", replace(self.coursework, attempt=attempt, at=0))

    def _save(self) -> None:
        """A draft is saved too, and then what it lacks is pointed out."""
        keeper_of(self.main).save(
            ask=True, stem=file_stem(lab_title(self.coursework.lab)), then=self._check
        )

    def _check(self, _: Path) -> None:
        check = partial(check_ready, self.document.project.source.table, self.coursework.lab)
        self.document.worker.run(self, "Checking the lab", check, lambda _: None)
