"""What an edit made after a lab was handed out means for an answer given before it."""

from dataclasses import dataclass, replace

from model.labs.coursework import Work
from model.labs.lab import Form, LabStep, Question
from model.labs.playing import same_points
from model.labs.quantities import step_specification


@dataclass(frozen=True)
class Carried:
    work: Work | None
    """The answer in terms of the instructor's step, or None if it answers something else."""
    note: str = ""
    """What differs, to follow the words "Step 3"."""


def saw_same_points(step: LabStep, theirs: LabStep, same_data: bool) -> bool:
    return same_data and same_points(step.analysis, theirs.analysis)


def carry_over(step: LabStep, theirs: LabStep | None, work: Work, same_data: bool) -> Carried:
    """A corrected key or a corrected wording still marks. Both at once is another question."""
    question, asked = step.question, theirs and theirs.question
    if not (question and theirs and asked):
        return Carried(None, "has no question in this student's copy")
    if asked.form is not question.form:
        return Carried(None, "asks for another kind of answer in this student's copy")
    if not _saw_same_model(step, theirs, same_data):
        return Carried(None, "has other data or another model in this student's copy")
    if question.form is Form.CHOICE and (chosen := asked.option(work.choice)) is not None:
        if chosen not in question.options:
            return Carried(None, "no longer offers the option that this student chose")
        work = replace(work, choice=question.options.index(chosen))
    elif question.form is Form.CHOICE:
        work = replace(work, choice=None)
    reworded = (step.text, _wording(question)) != (theirs.text, _wording(asked))
    rekeyed = _key(question) != _key(asked)
    if reworded and rekeyed:
        return Carried(None, "is a different question in this student's copy")
    if rekeyed:
        return Carried(work, "has another right answer in this student's copy; yours was used")
    return Carried(work, "is worded differently in this student's copy" * reworded)


def _saw_same_model(step: LabStep, theirs: LabStep, same_data: bool) -> bool:
    if not (step.question and step.question.is_marked):
        return True
    mine, given = step.analysis, theirs.analysis
    same_model = mine == given or step_specification(mine) == step_specification(given)
    return same_model and saw_same_points(step, theirs, same_data)


def _wording(question: Question) -> object:
    """What the student reads. A line's task is put into words by the app."""
    details = {Form.CHOICE: set(question.options), Form.LINE: (question.loss, question.within)}
    return question.prompt, details.get(question.form)


def _key(question: Question) -> object:
    """What decides the right answer. How near is near enough is the instructor's to change."""
    return {
        Form.NUMBER: question.quantity,
        Form.CHOICE: question.option(question.right),
        Form.LINE: question.loss,
    }.get(question.form)
