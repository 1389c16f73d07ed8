"""Writing a step's question. A numeric answer is picked as a quantity, never typed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from model.errors import PlumblineError
from model.labs.lab import Form, LabStep, Question
from model.labs.writing import with_form, with_options
from model.specification import Loss
from ui.qt.controls import Fold, box, check, column, form, label, row, say
from ui.qt.document import Document
from ui.qt.fields import Choice, NumberField
from ui.qt.labs.answer_keys import derived_key
from ui.qt.labs.inputs import TextBox
from ui.qt.labs.quantity_editor import QuantityEditor
from ui.text.labs import key_text, line_task
from ui.text.losses import FITTED_LOSSES
from ui.text.rows import shortened

FORMS: list[tuple[str, Form | None]] = [
    ("None", None),
    ("A number", Form.NUMBER),
    ("A choice", Form.CHOICE),
    ("Free text", Form.TEXT),
    ("Place a line", Form.LINE),
]
UNITS = [("% of it", True), ("units", False)]


class QuestionEditor(QWidget):
    def __init__(self, document: Document, edit: Callable[[str, LabStep], object]) -> None:
        """`edit` hears a label for undo, and the step as it should become."""
        super().__init__()
        self.document, self._edit = document, edit
        self._step: LabStep | None = None
        self._key = derived_key(self, document, "Working out the answer")
        self.form = Choice[Form | None]("Question", self._set_form)
        self.prompt = TextBox("Prompt", self._setter("prompt"), 2, "What you ask")
        self.quantity = QuantityEditor(document, self._setter("quantity"))
        self.tolerance = NumberField("Tolerance", partial(self._set_size, "tolerance"))
        self.unit = Choice[bool]("Tolerance in", self._setter("in_percent"))
        self.options = TextBox("Options", self._set_options, 5, "One option a line")
        self.options.setLineWrapMode(TextBox.LineWrapMode.NoWrap)
        self.right = Choice[int | None]("Right option", self._setter("right"))
        self.loss = Choice[Loss]("Loss to minimise", self._setter("loss"))
        self.within = NumberField("Within %", partial(self._set_size, "within"))
        self.key, self.problem = label(role="muted"), label(role="problem")
        self.locks = check("Guess, lock, reveal", self._setter("locks"))
        self.locks.setToolTip("One try. Locking shows what the step hides, and opens later steps.")
        self.points = NumberField("Points", partial(self._set_size, "points"))
        self._points = box(form(("Points", self.points)))
        self.hint = TextBox("Hint", self._setter("hint"), 2, "A hint, shown on request")
        self.explanation = TextBox(
            "Explanation", self._setter("explanation"), 2, "Shown once it is right or locked"
        )
        tolerance = row(label("Within", wrap=False), self.tolerance, self.unit)
        self._parts = {
            Form.NUMBER: box(column(self.quantity, tolerance)),
            Form.CHOICE: box(column(self.options, form(("Right", self.right)))),
            Form.LINE: box(form(("Loss", self.loss), ("Within %", self.within))),
        }
        more = Fold("Points, hint and explanation", self._points, self.hint, self.explanation)
        outcome = (self.key, self.problem, self.locks, more)
        self._body = box(column(self.prompt, *self._parts.values(), *outcome))
        self.setLayout(column(form(("Question", self.form)), self._body))

    def show_step(self, step: LabStep) -> None:
        self._step, question = step, step.question
        self.form.offer(FORMS, question.form if question else None)
        self._body.setVisible(bool(question))
        if not question:
            return
        for its_form, part in self._parts.items():
            part.setVisible(its_form is question.form)
        self.prompt.show_text(question.prompt)
        self.hint.show_text(question.hint)
        self.explanation.show_text(question.explanation)
        self.tolerance.show_value(question.tolerance)
        self.within.show_value(question.within)
        self.points.show_value(question.points)
        self._points.setVisible(question.is_marked)
        self.unit.offer(UNITS, question.in_percent)
        self.loss.offer(FITTED_LOSSES, question.loss)
        self.locks.setChecked(question.locks)
        # Not while it is being typed, or a new, still empty line would vanish.
        if with_options(question, self.options.toPlainText()).options != question.options:
            self.options.show_text("\n".join(question.options))
        listed = [(shortened(text), at) for at, text in enumerate(question.options)]
        self.right.offer([("None: it is a poll", None), *listed], question.right)
        if question.form is Form.NUMBER:
            self.quantity.show_quantity(step.analysis, question.quantity)
        self._show_key()

    def _show_key(self) -> None:
        text, problem = "", ""
        if (step := self._step) and (question := step.question) and question.form in self._parts:
            # Without its words, so that typing them computes nothing.
            bare = replace(question, prompt="", hint="", explanation="")
            table = self.document.project.source.table
            key = self._key.get(self._show_key, table, LabStep("", step.analysis, question=bare))
            if key and question.form is not Form.CHOICE:
                text = f"Right answer: {key_text(key)}"
            if question.form is Form.LINE:
                text = f"Students also read: “{line_task(question)}”\n{text}".strip()
            problem = str(self._key.error or "")
        say(self.key, text)
        say(self.problem, problem)

    def _change(self, what: str, change: Callable[[Question], Question]) -> None:
        if (step := self._step) and step.question:
            self._edit(f"Change the {what}", replace(step, question=change(step.question)))

    def _setter(self, field: str) -> Callable[[Any], None]:
        what = {"in_percent": "tolerance", "locks": "locking", "right": "right option"}
        return lambda value: self._change(
            what.get(field, field), lambda question: replace(question, **{field: value})
        )

    def _set_size(self, field: str, value: float) -> None:
        if value < 0:
            raise PlumblineError("That can't be negative.")
        self._setter(field)(value)

    def _set_options(self, text: str) -> None:
        self._change("options", partial(with_options, text=text))

    def _set_form(self, chosen: Form | None) -> None:
        if self._step:
            self._edit("Change the question", with_form(self._step, chosen))
