"""A student's way through a lab."""

from dataclasses import replace

from model.analysis import Analysis, Hidden
from model.labs.coursework import Attempt, Coursework, Work
from model.labs.lab import LabStep


def same_points(one: Analysis, other: Analysis) -> bool:
    return (one.x, one.y, one.steps) == (other.x, other.y, other.steps)


def recorded(coursework: Coursework, analysis: Analysis) -> Coursework:
    """With the view on show, and the line in it, written into the step on show."""
    step, attempt = coursework.step, coursework.attempt
    if not step or not attempt:
        return coursework
    work = replace(attempt.work(step), analysis=analysis)
    # A line through other columns or rows is no answer to this step, and a locked one stays.
    if same_points(analysis, step.analysis) and not (work.locked and step.asks_for_line):
        line = None if analysis.line.yours == step.analysis.line.yours else analysis.line.yours
        if line != work.line:
            work = replace(work, line=line, checked=work.checked and not step.asks_for_line)
    return replace(coursework, attempt=attempt.with_work(work))


def opening_view(coursework: Coursework) -> Analysis | None:
    """The step on show as the student left it, or as its author set it up."""
    if not (step := coursework.step):
        return None
    return (coursework.attempt and coursework.attempt.work(step).analysis) or step.analysis


def hidden_now(coursework: Coursework | None) -> frozenset[Hidden]:
    if not (coursework and coursework.attempt and coursework.step):
        return frozenset()
    step = coursework.step
    return frozenset(() if coursework.attempt.work(step).locked else step.hidden)


def furthest(coursework: Coursework) -> int:
    """The last step that may be opened. Later ones would give away a guess not yet locked."""
    steps, attempt = coursework.lab.steps, coursework.attempt
    for index, step in enumerate(steps):
        if attempt and step.question and step.question.locks and not attempt.work(step).locked:
            return index
    return len(steps) - 1


def is_done(step: LabStep, work: Work) -> bool:
    if not step.question:
        return work.analysis is not None
    return work.locked if step.question.locks else work.answers(step.question)


def unanswered(coursework: Coursework) -> list[int]:
    """The numbers, from 1, of the steps whose question is still open."""
    attempt = coursework.attempt or Attempt("")
    return [
        number
        for number, step in enumerate(coursework.lab.steps, 1)
        if step.question and not is_done(step, attempt.work(step))
    ]


def revealed(step: LabStep, analysis: Analysis) -> Analysis:
    """What locking a guess brings into view."""
    if Hidden.BEST_FIT not in step.hidden:
        return analysis
    return replace(
        analysis,
        line=replace(analysis.line, show_best=True),
        explore=replace(analysis.explore, show_answer=True),
    )


def with_locks_of(attempt: Attempt, earlier: Attempt) -> Attempt:
    """Puts back the locked guesses that an undo took away."""
    if attempt.identity != earlier.identity:
        return attempt
    now = {work.step: work for work in attempt.works}
    for guess in earlier.works:
        current = now.get(guess.step, Work(guess.step))
        if guess.locked and not current.locked:
            attempt = attempt.with_work(replace(guess, analysis=current.analysis))
    return attempt
