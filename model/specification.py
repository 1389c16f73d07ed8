"""Everything that decides a fit, apart from the data."""

from dataclasses import dataclass
from enum import StrEnum


class Errors(StrEnum):
    CLASSICAL = "classical"
    HC0 = "hc0"
    HC1 = "hc1"
    HC2 = "hc2"
    HC3 = "hc3"


class Loss(StrEnum):
    SQUARED = "squared"
    ABSOLUTE = "absolute"
    LOGCOSH = "logcosh"
    MISSED = "missed"
    NOT_17 = "not17"


@dataclass(frozen=True)
class Specification:
    formula: str
    where: str = ""
    weights: str = ""
    level: float = 0.95
    errors: Errors = Errors.CLASSICAL
    loss: Loss = Loss.SQUARED
