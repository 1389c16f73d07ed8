"""Every student's line for one step, ready to draw over the data and on the loss map."""

from model.labs.grading import Gradebook
from model.labs.lab import LabStep
from model.labs.marking import step_study
from model.lines.line_loss import minimum_of
from model.lines.loss_map import Contours, contours_of
from model.specification import Loss
from model.table import Table


def steps_with_lines(book: Gradebook) -> list[tuple[int, LabStep]]:
    """With their numbers: those that ask for a line, then others in which one was moved."""
    moved = {key for student in book.students for key in student.lines}
    steps = [(at, step) for at, step in enumerate(book.lab.steps, 1) if step.key in moved]
    return sorted(steps, key=lambda each: not each[1].asks_for_line)


def ground_of(data: Table, step: LabStep) -> Contours:
    """The map of the loss that the step's lines are judged by."""
    study = step_study(data, step)
    loss = step.question.loss if step.question and step.asks_for_line else Loss.SQUARED
    return contours_of(study, loss, minimum_of(study, study.fit.table, loss)[0])
