"""An instructor's changes to a lab."""

from dataclasses import replace

from model.analysis import Hidden, Workspace
from model.errors import PlumblineError
from model.labs.coursework import Coursework
from model.labs.lab import MOST_OPTIONS, MOST_STEPS, Form, Lab, LabStep, Question
from model.labs.marking import answer_key, step_table
from model.progress import checkpoint
from model.table import Table


def _with_steps(coursework: Coursework, steps: list[LabStep], at: int) -> Coursework:
    return replace(coursework, lab=replace(coursework.lab, steps=tuple(steps)), at=at)


def with_step_added(coursework: Coursework, step: LabStep) -> Coursework:
    """After the step on show."""
    steps = list(coursework.lab.steps)
    if len(steps) >= MOST_STEPS:
        raise PlumblineError(f"A lab has at most {MOST_STEPS} steps.")
    steps.insert(at := min(coursework.index + 1, len(steps)), step)
    return _with_steps(coursework, steps, at)


def with_step_removed(coursework: Coursework) -> Coursework:
    steps = list(coursework.lab.steps)
    del steps[coursework.index]
    return _with_steps(coursework, steps, max(0, coursework.index - 1))


def with_step_moved(coursework: Coursework, by: int) -> Coursework:
    steps = list(coursework.lab.steps)
    steps.insert(at := coursework.index + by, steps.pop(coursework.index))
    return _with_steps(coursework, steps, at)


def with_form(step: LabStep, form: Form | None) -> LabStep:
    if form is None:
        return replace(step, question=None)
    question = replace(step.question or Question(form), form=form)
    if form is not Form.LINE:
        return replace(step, question=question)
    # With the best fit on show, one click would answer it.
    hidden = tuple(dict.fromkeys((*step.hidden, Hidden.BEST_FIT)))
    return replace(step, question=replace(question, locks=True), hidden=hidden)


def with_options(question: Question, text: str) -> Question:
    """An option a line. The right one is followed as lines are added, removed or retyped."""
    options = tuple(line.strip() for line in text.splitlines() if line.strip())
    right, was = None, question.option(question.right)
    if len(options) == len(question.options) and options.count(was or "") != 1:
        right = question.right
    elif was in options:
        right = options.index(was)
    return replace(question, options=options, right=right)


def check_playable(lab: Lab) -> None:
    """For a lab that came from a file."""
    if len(lab.steps) > MOST_STEPS or len({step.key for step in lab.steps}) < len(lab.steps):
        raise PlumblineError("The lab is damaged: it has too many steps, or one of them twice.")


def _problem(data: Table, step: LabStep) -> str:
    """Why students couldn't open the step or answer its question, or nothing."""
    question = step.question
    if question and question.form is Form.CHOICE:
        if not 2 <= len(question.options) <= MOST_OPTIONS:
            return f"A choice needs from 2 to {MOST_OPTIONS} options."
        if len(set(question.options)) < len(question.options):
            return "Two options are the same."
    if question and not (step.asks_for_line or question.prompt.strip() or step.text.strip()):
        return "It has a question, but nothing says what is asked."
    if step.asks_for_line and step.analysis.workspace is not Workspace.LINE:
        return "A line is placed in Fit a line. Go there, then press “Use this view”."
    try:
        table = step_table(data, step)
        for name in filter(None, (step.analysis.x, step.analysis.y)):
            table.usable(name)
        if question:
            answer_key(data, step)
    except PlumblineError as error:
        return str(error)
    return ""


def check_ready(data: Table, lab: Lab) -> None:
    """Raises the first reason that the lab can't be handed out yet."""
    if not lab.steps:
        raise PlumblineError("The lab has no steps yet.")
    for number, step in enumerate(lab.steps, 1):
        checkpoint(number / len(lab.steps))
        if problem := _problem(data, step):
            raise PlumblineError(f"Step {number} is not ready to hand out. {problem}")
