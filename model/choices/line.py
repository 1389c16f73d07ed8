"""The choices made in the Fit a line workspace."""

from dataclasses import dataclass
from enum import StrEnum

from model.lines.line import Line
from model.specification import Loss


class ResidualStyle(StrEnum):
    SEGMENTS = "segments"
    SQUARES = "squares"
    NONE = "none"


class Scale(StrEnum):
    RAW = "raw"
    CENTRED = "centred"
    STANDARDISED = "standardised"


@dataclass(frozen=True)
class Change:
    """A what-if: a row moved to (x, y) or removed, or with row number 0, a point added."""

    row_number: int
    x: float
    y: float
    removed: bool = False


@dataclass(frozen=True)
class LineChoices:
    yours: Line | None = None
    """None until the user moves it: flat at the mean of y."""
    residuals: ResidualStyle = ResidualStyle.SEGMENTS
    show_best: bool = False
    probe: float | None = None
    """The x to predict at."""
    loss: Loss = Loss.SQUARED
    pins: tuple[Line, ...] = ()
    scale: Scale = Scale.RAW
    through_origin: bool = False
    probe_sds: float = 2.0
    what_if: tuple[Change, ...] = ()

    def afresh(self) -> "LineChoices":
        """The choices that still make sense when x or y becomes another column."""
        return LineChoices(residuals=self.residuals, loss=self.loss, scale=self.scale)
