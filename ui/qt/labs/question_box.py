"""A step's question as the student sees it: the answer, checking or locking it, and the hint."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from model.errors import PlumblineError
from model.labs.coursework import Coursework, Work
from model.labs.lab import Form, LabStep, Question
from model.labs.playing import revealed
from ui.qt.controls import Fold, announce, button, column, label, rule, say
from ui.qt.document import Document
from ui.qt.labs.answer_keys import derived_key
from ui.qt.labs.inputs import Options, TextBox, TextLine
from ui.qt.labs.panel import commit, current
from ui.text.labs import feedback_text, line_text, prompt_text, typed_answer

NO_ANSWER = {
    Form.NUMBER: "Type a number first.",
    Form.CHOICE: "Pick an option first.",
    Form.TEXT: "Write your answer first.",
    Form.LINE: "Move your line first: drag it, or press F6 and use the arrow keys.",
}


class QuestionBox(QWidget):
    told = Signal()
    """There is new feedback, or a refusal."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._key = derived_key(self, document, "Checking your answer")
        self._shown: tuple[str, Work | None] = ("", None)
        self.prompt = label(role="title")
        self.number = TextLine("Your answer", self._type_number, "A number")
        self.number.returnPressed.connect(self._enter)
        self.options = Options(lambda index: self._answer(Work("", choice=index)))
        self.text = TextBox(
            "Your written answer", lambda text: self._answer(Work("", text=text)), 5
        )
        self.line = label()
        self.problem, self.feedback = label(role="problem"), label()
        self.verdict = label(role="title")
        self.gate = label("You get one try. Locking it lets you go on.", "muted")
        self.submit_button = button("Check", self.submit, tip="Ctrl+Enter")
        self.recall = button("Show my locked line", self._recall, "quiet")
        self.hint_text = label(role="muted")
        self.hint = Fold("Hint", self.hint_text)
        answers = (self.number, self.options, self.text, self.line)
        outcome = (self.problem, self.submit_button, self.gate, self.verdict, self.feedback)
        self.setLayout(column(rule(), self.prompt, *answers, *outcome, self.recall, self.hint))

    def _now(self) -> tuple[Coursework, LabStep, Question, Work] | None:
        coursework = current(self.document)
        if coursework and coursework.attempt and (step := coursework.step) and step.question:
            return coursework, step, step.question, coursework.attempt.work(step)
        return None

    def refresh(self) -> None:
        self.setVisible(bool(now := self._now()))
        if not now:
            return
        coursework, step, question, work = now
        if self._shown[0] != step.key:
            self.hint.set_open(False)
        if self._shown != (shown := (step.key, replace(work, analysis=None))):
            say(self.problem, "")
        self._shown = shown
        say(self.prompt, prompt_text(question))
        self._show_answer(step, question, work)
        checks = coursework.lab.feedback and bool(question.is_marked or question.explanation)
        self.submit_button.setText("Lock my guess" if question.locks else "Check")
        self.submit_button.setVisible(not work.locked and (question.locks or checks))
        self.hint_text.setText(question.hint)
        self.hint.setVisible(coursework.lab.hints and bool(question.hint) and not work.locked)
        self.gate.setVisible(question.locks and not work.locked)
        self._show_feedback(step, work, checks and (work.checked or work.locked))

    def _show_feedback(self, step: LabStep, work: Work, is_due: bool) -> None:
        verdict, feedback = "", ""
        if is_due and (
            key := self._key.get(self.refresh, self.document.project.source.table, step)
        ):
            verdict, feedback = feedback_text(key, work)
        elif is_due:
            feedback = str(self._key.error or "Checking…")
        verdict = ("Locked. " * work.locked + verdict).strip()
        is_news = (verdict, feedback) != (self.verdict.text(), self.feedback.text())
        say(self.verdict, verdict)
        say(self.feedback, feedback)
        if is_news and (verdict or feedback):
            self._tell(f"{verdict} {feedback}")

    def _show_answer(self, step: LabStep, question: Question, work: Work) -> None:
        form = question.form
        for field, its_form in ((self.number, Form.NUMBER), (self.text, Form.TEXT)):
            field.setVisible(form is its_form)
            field.setReadOnly(work.locked)
            field.setAccessibleDescription(question.prompt)
            field.show_text(work.text if form is its_form else "")
        self.options.setVisible(form is Form.CHOICE)
        self.options.setAccessibleName(question.prompt)
        self.options.show_options(question.options, work.choice)
        line = work.line if form is Form.LINE else None
        owner = "Your locked line" if work.locked else "Your line"
        say(self.line, f"{owner}: {line_text(step, line)}" if line else "")
        self.recall.setVisible(
            bool(line) and work.locked and line != self.document.analysis.line.yours
        )

    def take_focus(self) -> bool:
        for widget in (self.number, self.options, self.text, self.submit_button):
            if widget.isVisible():
                widget.setFocus(Qt.FocusReason.ShortcutFocusReason)
                return True
        return False

    def is_readable(self) -> bool:
        """Says why, if what was typed for a number isn't one."""
        if (now := self._now()) and now[2].form is Form.NUMBER and now[3].text.strip():
            try:
                typed_answer(now[3].text, now[2])
            except PlumblineError as error:
                self._refuse(str(error))
                return False
        return True

    def submit(self) -> None:
        if not (now := self._now()) or self.submit_button.isHidden() or not self.is_readable():
            return
        coursework, step, question, work = now
        assert coursework.attempt
        if not work.answers(question):
            self._refuse(NO_ANSWER[question.form])
            return
        done = coursework.attempt.with_work(replace(work, checked=True, locked=question.locks))
        analysis = revealed(step, self.document.analysis) if question.locks else None
        what = "Lock your guess" if question.locks else "Check your answer"
        commit(self.document, what, replace(coursework, attempt=done), analysis)

    def _refuse(self, why: str) -> None:
        say(self.problem, why)
        self._tell(why)

    def _tell(self, text: str) -> None:
        announce(self, text)
        self.told.emit()

    def _enter(self) -> None:
        """Enter checks, but is too easily pressed to lock for good."""
        if self.is_readable() and (now := self._now()) and not now[2].locks:
            self.submit()

    def _type_number(self, text: str) -> None:
        if now := self._now():
            try:
                number = typed_answer(text, now[2])
            except PlumblineError:
                number = None
            self._answer(Work("", text=text, number=number))

    def _answer(self, given: Work) -> None:
        if not (now := self._now()):
            return
        coursework, _, _, work = now
        if coursework.attempt and not work.locked:
            work = replace(given, step=work.step, analysis=work.analysis, line=work.line)
            changed = replace(coursework, attempt=coursework.attempt.with_work(work))
            commit(self.document, f"Answer step {coursework.index + 1}", changed, merge=True)
        else:
            self.refresh()

    def _recall(self) -> None:
        if now := self._now():
            _, step, _, work = now
            view = revealed(step, step.analysis)
            line = replace(view.line, yours=work.line)
            self.document.edit("Show your locked line", replace(view, line=line))
