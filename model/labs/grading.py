"""A class's marks. Only answers are taken from a hand-in; what is right comes from the lab."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from model.errors import PlumblineError
from model.labs.coursework import Attempt, Work
from model.labs.lab import Lab, LabStep, Question
from model.labs.marking import AnswerKey, Verdict, answer_key
from model.labs.revisions import carry_over, saw_same_points
from model.lines.line import Line
from model.progress import checkpoint
from model.table import Table


@dataclass(frozen=True)
class HandIn:
    file: str
    lab: Lab
    """The student's own copy, which says only what they were asked."""
    attempt: Attempt
    modified: float = 0.0

    @property
    def name(self) -> str:
        return " ".join(self.attempt.name.split())


@dataclass(frozen=True)
class SetAside:
    file: str
    reason: str


@dataclass(frozen=True)
class Item:
    """A step that has a question."""

    number: int
    step: LabStep
    question: Question
    key: AnswerKey | None
    problem: str = ""
    """Why there is no key."""

    @property
    def points(self) -> float:
        return self.question.points if self.question.is_marked else 0.0


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    work: Work
    question: Question
    """The one whose options `work.choice` counts."""
    points: float = 0.0


@dataclass(frozen=True)
class Student:
    hand_in: HandIn
    marks: tuple[Mark, ...]
    """One for each item."""
    lines: dict[str, Line]
    """By step key."""
    notes: tuple[str, ...]

    @property
    def total(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def unmarked(self) -> int:
        return sum(mark.verdict is Verdict.UNMARKED for mark in self.marks)


@dataclass(frozen=True, eq=False)
class Gradebook:
    lab: Lab
    data: Table
    items: tuple[Item, ...]
    students: tuple[Student, ...]
    """In order of name."""
    set_aside: tuple[SetAside, ...]

    @property
    def out_of(self) -> float:
        return sum(item.points for item in self.items)


def items_of(lab: Lab, data: Table) -> tuple[Item, ...]:
    items = []
    for number, step in enumerate(lab.steps, 1):
        checkpoint()
        if question := step.question:
            try:
                items.append(Item(number, step, question, answer_key(data, step)))
            except PlumblineError as error:
                items.append(Item(number, step, question, None, str(error)))
    return tuple(items)


def grade(lab: Lab, data: Table, digest: str, files: Iterable[HandIn | SetAside]) -> Gradebook:
    """`digest` is that of `data`, to compare with the table that each student was given."""
    items = items_of(lab, data)
    hand_ins, set_aside = _sorted_out(lab, files)
    names = Counter(each.name.casefold() for each in hand_ins)
    origins = Counter(each.attempt.identity for each in hand_ins)
    students = []
    for hand_in in sorted(hand_ins, key=lambda each: (each.name.casefold(), each.file)):
        checkpoint()
        notes = []
        if not hand_in.name:
            notes.append("No name was given.")
        elif names[hand_in.name.casefold()] > 1:
            notes.append("Another hand-in has the same name.")
        if origins[hand_in.attempt.identity] > 1:
            notes.append("Another hand-in began as a copy of the same saved work.")
        student = _marked(lab, items, hand_in, hand_in.attempt.data == digest)
        students.append(replace(student, notes=(*notes, *student.notes)))
    return Gradebook(lab, data, items, tuple(students), set_aside)


def _sorted_out(
    lab: Lab, files: Iterable[HandIn | SetAside]
) -> tuple[list[HandIn], tuple[SetAside, ...]]:
    """Of the copies of one student's work, the one saved last counts."""
    set_aside: list[SetAside] = []
    attempts: dict[str, list[HandIn]] = {}
    for file in files:
        if isinstance(file, SetAside):
            set_aside.append(file)
        elif file.lab.identity != lab.identity:
            reason = f"It answers another lab, “{file.lab.title[:100]}”."
            set_aside.append(SetAside(file.file, reason))
        else:
            attempts.setdefault(file.attempt.identity, []).append(file)
    counted: list[HandIn] = []
    for copies in attempts.values():
        copies.sort(key=lambda each: (each.attempt.handed_in, each.modified), reverse=True)
        latest: dict[str, HandIn] = {}
        for copy in copies:
            # Work that was saved before it was given a name belongs with what it became.
            name = copy.name.casefold() or next(iter(latest), "")
            if (kept := latest.setdefault(name, copy)) is not copy:
                what = "a duplicate" if copy.attempt == kept.attempt else "an earlier version"
                set_aside.append(SetAside(copy.file, f"It is {what} of “{kept.file}”."))
        counted += latest.values()
    return counted, tuple(sorted(set_aside, key=lambda each: each.file))


def _marked(lab: Lab, items: tuple[Item, ...], hand_in: HandIn, same_data: bool) -> Student:
    theirs = {step.key: step for step in hand_in.lab.steps}
    marks, notes = [], []
    for item in items:
        step, work = theirs.get(item.step.key), hand_in.attempt.work(item.step)
        carried = carry_over(item.step, step, work, same_data)
        if carried.work and item.key:
            verdict = item.key.verdict(carried.work)
            points = item.points if verdict is Verdict.RIGHT else 0.0
            marks.append(Mark(verdict, carried.work, item.question, points))
        else:
            marks.append(Mark(Verdict.UNMARKED, work, (step and step.question) or item.question))
        if item.problem:
            notes.append(f"Step {item.number} was not marked. {item.problem}")
        elif carried.note:
            outcome = "" if carried.work else ", so it was not marked"
            notes.append(f"Step {item.number} {carried.note}{outcome}.")
    lines = {
        step.key: line
        for step in lab.steps
        if (line := hand_in.attempt.work(step).line)
        and math.isfinite(line.intercept)
        and step.key in theirs
        and saw_same_points(step, theirs[step.key], same_data)
    }
    return Student(hand_in, tuple(marks), lines, tuple(notes))
