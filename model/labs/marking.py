"""Whether an answer is right. Students' feedback and instructors' marks both come from here."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from model.labs.coursework import Work
from model.labs.lab import Form, LabStep, Question
from model.labs.quantities import quantity_value
from model.lines.line import Line
from model.lines.line_loss import loss_of, minimum_of
from model.lines.study import Study, study_of
from model.preparing.preparation import prepare
from model.table import Table

ROUNDING = 1e-12


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BLANK = "no answer"
    GIVEN = "answered"
    """Free text and polls, which have no right answer."""
    UNMARKED = "not marked"


@dataclass(frozen=True, eq=False)
class AnswerKey:
    question: Question
    value: float = math.nan
    """The right number, or the least loss that a line can have."""
    study: Study | None = None

    @property
    def slack(self) -> float:
        """How far from the right number an answer may be."""
        tolerance = abs(self.question.tolerance)
        return abs(self.value) * tolerance / 100 if self.question.in_percent else tolerance

    def loss(self, line: Line) -> float:
        assert self.study
        with np.errstate(all="ignore"):  # A hand-in's line may be anywhere.
            return loss_of(self.study, self.question.loss, line)

    def verdict(self, work: Work) -> Verdict:
        question = self.question
        if not work.answers(question):
            return Verdict.BLANK
        if not question.is_marked:
            return Verdict.GIVEN
        if question.form is Form.NUMBER and work.number is not None:
            right = abs(work.number - self.value) <= self.slack + ROUNDING * abs(self.value)
        elif self.study and work.line:
            rounding = ROUNDING * self.study.bowl.mse(self.study.bowl.flat)
            right = self.loss(work.line) <= self.value * (1 + question.within / 100) + rounding
        else:
            right = work.choice == question.right
        return Verdict.RIGHT if right else Verdict.WRONG


def step_table(data: Table, step: LabStep) -> Table:
    return prepare(data, step.analysis.steps).table


def step_study(data: Table, step: LabStep) -> Study:
    return study_of(step_table(data, step), step.analysis.x, step.analysis.y)


def answer_key(data: Table, step: LabStep) -> AnswerKey:
    """`data` is the lab's table as it was read. The step must have a question."""
    question = step.question
    assert question
    if question.form is Form.NUMBER:
        value = quantity_value(step_table(data, step), step.analysis, question.quantity)
        return AnswerKey(question, value)
    if question.form is Form.LINE:
        study = step_study(data, step)
        return AnswerKey(question, minimum_of(study, study.fit.table, question.loss)[1], study)
    return AnswerKey(question)
