"""The side panel that takes a student through a lab."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer

from model.labs.playing import furthest, is_done, same_points
from ui.qt.controls import box, button, column, label, row, rule, say, scrolling
from ui.qt.labs.handing_in import hand_in
from ui.qt.labs.panel import LabPanel
from ui.qt.labs.question_box import QuestionBox
from ui.qt.panels.readout import Bar
from ui.qt.theme import Ink
from ui.qt.window import Window
from ui.qt.workspaces import view_type
from ui.text.labs import lab_title, progress_text, step_title


class StudentPanel(LabPanel):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setAccessibleName("Lab")
        self.title, self.progress = label(role="title"), label(role="muted")
        self.bar = Bar(Ink.ACCENT)
        self.bar.setFixedHeight(4)
        self.text = label()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.strayed = label("This step is about other columns or rows.", "problem")
        self.restart = button("Go back to this step's view", self._restart, "quiet")
        self.question = QuestionBox(self.document)
        self.back = button("Back", partial(self.turn, -1), tip="Shift+F8")
        self.next = button("Next", partial(self.turn, 1), "primary", "F8")
        self.finish = button("Hand in…", self.hand_in, tip="Ctrl+Shift+H")
        self.leave = button("End preview", self._end_preview)
        body = column(self.text, self.strayed, self.restart, self.question, None)
        body.setContentsMargins(0, 2, 4, 2)
        self._area = scrolling(box(body))
        self._place, self._wants_plot = ("", ""), False
        self.document.worker.activity.connect(self._pass_focus, Qt.ConnectionType.QueuedConnection)
        self.question.told.connect(self._reveal_soon)
        buttons = row(self.back, self.next, None, self.finish, self.leave)
        top = (rule(), self.title, self.steps, self.bar, self.progress)
        self.setLayout(column(*top, self._area, buttons, spacing=5))

    def refresh(self) -> None:
        if not self.document.project.coursework:
            return
        coursework = self.coursework
        if not (attempt := coursework.attempt) or not (step := coursework.step):
            return
        steps, analysis = coursework.lab.steps, self.document.analysis
        done = [is_done(each, attempt.work(each)) for each in steps]
        self.title.setText(lab_title(coursework.lab))
        titles = (
            step_title(at + 1, each) + (" (answered)" if each.question else " (seen)") * done[at]
            for at, each in enumerate(steps)
        )
        self.steps.offer([(title, at) for at, title in enumerate(titles)], coursework.index)
        self.bar.share = sum(done) / len(done)
        self.bar.update()
        self.progress.setText(progress_text(coursework))
        say(self.text, step.text.strip())
        strayed = not same_points(analysis, step.analysis)
        self.strayed.setVisible(strayed)
        self.restart.setVisible(strayed or not self._in_view())
        self.question.refresh()
        self.back.setEnabled(coursework.index > 0)
        self.next.setEnabled(coursework.index < furthest(coursework))
        self.finish.setVisible(not attempt.preview)
        self.leave.setVisible(attempt.preview)
        if self._place != (place := (attempt.identity, step.key)):
            self._place = place
            QTimer.singleShot(0, self, self._arrive)  # Once the step's view is up.

    def _in_view(self) -> bool:
        step, now = self.coursework.step, self.document.analysis
        assert step
        wanted = step.analysis
        return view_type(wanted.workspace, wanted.view) is view_type(now.workspace, now.view)

    def _arrive(self) -> None:
        """At a new step. The list of steps keeps the focus, for its arrow keys."""
        self._area.verticalScrollBar().setValue(0)
        if self.isVisible() and not self.steps.hasFocus():
            self.take_focus()
            step = self.coursework.step
            self._wants_plot = bool(step and step.asks_for_line)
            self._pass_focus()

    def _pass_focus(self) -> None:
        """To the plot once it is drawn, unless the student has gone elsewhere by then."""
        if self._wants_plot and (view := self.main.view) and view.plots():
            self._wants_plot = False
            if self.question.submit_button.hasFocus() or self.next.hasFocus():
                self.main.bench.focus_plot()

    def _reveal_soon(self) -> None:
        QTimer.singleShot(20, self, self._reveal)  # Once it has been laid out.

    def _reveal(self) -> None:
        for part in (self.question.feedback, self.question.verdict, self.question.problem):
            if part.isVisible():
                self._area.ensureWidgetVisible(part, 0, 8)

    def take_focus(self) -> None:
        if not self.question.take_focus():
            onward = self.next if self.next.isEnabled() else self.steps
            onward.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def go_to(self, index: int) -> None:
        if self.question.is_readable():
            super().go_to(index)
        else:
            self.refresh()

    def hand_in(self) -> None:
        if self.question.is_readable():
            hand_in(self.main, self.coursework)

    def _restart(self) -> None:
        """The student's line comes too."""
        coursework = self.coursework
        if coursework.attempt and (step := coursework.step):
            view, yours = step.analysis, coursework.attempt.work(step).line
            line = replace(view.line, yours=yours or view.line.yours)
            self.document.edit("Go back to the step's view", replace(view, line=line))

    def _end_preview(self) -> None:
        self.open_step("End the preview", replace(self.coursework, attempt=None))
