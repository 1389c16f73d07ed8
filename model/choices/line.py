"""The choices made in the Fit a line workspace."""

from dataclasses import dataclass
from enum import StrEnum


class ResidualStyle(StrEnum):
    SEGMENTS = "segments"
    SQUARES = "squares"
    NONE = "none"


@dataclass(frozen=True)
class Line:
    """y = height + slope·(x − pivot). A pivot near the data keeps digits when x is a timestamp."""

    height: float
    slope: float
    pivot: float = 0.0


@dataclass(frozen=True)
class LineChoices:
    yours: Line | None = None
    """None until the user moves it: flat at the mean of y."""
    residuals: ResidualStyle = ResidualStyle.SEGMENTS
    show_best: bool = False
