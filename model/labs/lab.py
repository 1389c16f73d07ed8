"""A lab as its instructor wrote it, as plain data."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from model.analysis import Analysis, Hidden
from model.choices.model import Setting
from model.specification import Loss

MOST_STEPS = 100
MOST_OPTIONS = 12


class Form(StrEnum):
    """What a question takes for an answer."""

    NUMBER = "number"
    CHOICE = "choice"
    TEXT = "text"
    LINE = "line"


class Measure(StrEnum):
    SLOPE = "slope"
    INTERCEPT = "intercept"
    COEFFICIENT = "coefficient"
    STANDARD_ERROR = "standard error"
    P_VALUE = "p-value"
    R_SQUARED = "r squared"
    ADJUSTED_R_SQUARED = "adjusted r squared"
    CORRELATION = "correlation"
    MSE = "mse"
    RMSE = "rmse"
    SSE = "sse"
    SIGMA = "sigma"
    ROWS = "rows"
    PREDICTION = "prediction"
    FITTED = "fitted"
    RESIDUAL = "residual"
    MEAN = "mean"
    MEDIAN = "median"
    SD = "sd"


@dataclass(frozen=True)
class Quantity:
    """A number that is computed from a step's data and model."""

    measure: Measure = Measure.SLOPE
    term: str = ""
    """For a coefficient, its standard error or its p-value."""
    at: tuple[Setting, ...] = ()
    """For a prediction."""
    row_number: int = 1
    """For a fitted value or a residual."""
    column: str = ""
    """For a mean, a median or a standard deviation; empty for y."""
    where: str = ""
    """Which rows those three summarise; empty for all."""


@dataclass(frozen=True)
class Question:
    """Each form reads only its own fields, so trying another form loses nothing."""

    form: Form
    prompt: str = ""
    points: float = 1.0
    hint: str = ""
    explanation: str = ""
    """Shown once the answer is right or locked."""
    locks: bool = False
    """Whether the answer is a guess that is locked for good, which reveals what the step hides."""
    quantity: Quantity = field(default_factory=Quantity)
    tolerance: float = 1.0
    in_percent: bool = True
    """Whether the tolerance is a percentage of the answer, or in the answer's own units."""
    options: tuple[str, ...] = ()
    right: int | None = None
    """The index of the right option; None for a poll."""
    loss: Loss = Loss.SQUARED
    within: float = 5.0
    """The percentage by which a line's loss may exceed the minimum."""

    def option(self, index: int | None) -> str | None:
        return self.options[index] if index is not None and 0 <= index < len(self.options) else None

    @property
    def is_marked(self) -> bool:
        """Whether it has a right answer."""
        if self.form is Form.CHOICE:
            return self.option(self.right) is not None
        return self.form is not Form.TEXT


@dataclass(frozen=True)
class LabStep:
    key: str
    """Stays with the step when the lab is edited or reordered."""
    analysis: Analysis
    title: str = ""
    text: str = ""
    hidden: tuple[Hidden, ...] = ()
    question: Question | None = None

    @property
    def asks_for_line(self) -> bool:
        return self.question is not None and self.question.form is Form.LINE


@dataclass(frozen=True)
class Lab:
    identity: str
    """Random, and the same in every copy, edit and hand-in of the lab."""
    title: str = ""
    steps: tuple[LabStep, ...] = ()
    feedback: bool = True
    hints: bool = True

    def with_step(self, step: LabStep) -> "Lab":
        """Replaces the step that has the same key."""
        steps = tuple(step if each.key == step.key else each for each in self.steps)
        return replace(self, steps=steps)
