"""The part of a project that makes it a lab or a hand-in, as plain data."""

from dataclasses import dataclass, replace

from model.analysis import Analysis
from model.labs.lab import Form, Lab, LabStep, Question
from model.lines.line import Line


@dataclass(frozen=True)
class Work:
    """What a student did in one step."""

    step: str
    """The step's key."""
    analysis: Analysis | None = None
    """The view as they left it."""
    text: str = ""
    """Free text, or a number as it was typed."""
    number: float | None = None
    choice: int | None = None
    line: Line | None = None
    checked: bool = False
    """Whether they asked for feedback on this very answer."""
    locked: bool = False

    def answers(self, question: Question) -> bool:
        return {
            Form.NUMBER: self.number is not None,
            Form.CHOICE: question.option(self.choice) is not None,
            Form.TEXT: bool(self.text.strip()),
            Form.LINE: self.line is not None,
        }[question.form]


@dataclass(frozen=True)
class Attempt:
    identity: str
    """Random, so that two students with one name are told apart."""
    data: str = ""
    """The digest of the table that the student was given."""
    name: str = ""
    handed_in: str = ""
    """When, in ISO form and UTC, by the student's clock."""
    works: tuple[Work, ...] = ()
    preview: bool = False
    """Whether it is the instructor who is trying the lab out."""

    def work(self, step: LabStep) -> Work:
        return next((work for work in self.works if work.step == step.key), Work(step.key))

    def with_work(self, work: Work) -> "Attempt":
        works = {each.step: each for each in (*self.works, work)}
        return replace(self, works=tuple(works.values()))


@dataclass(frozen=True)
class Coursework:
    lab: Lab
    attempt: Attempt | None = None
    """None while the lab is being written."""
    at: int = 0
    """The index of the step on show."""

    @property
    def is_hand_in(self) -> bool:
        """Whether this is a student's work, which is never saved as a lab."""
        return self.attempt is not None and not self.attempt.preview

    @property
    def index(self) -> int:
        return max(0, min(self.at, len(self.lab.steps) - 1))

    @property
    def step(self) -> LabStep | None:
        return self.lab.steps[self.index] if self.lab.steps else None
