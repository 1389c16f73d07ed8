"""The choices made in the Fit a line workspace."""

from dataclasses import dataclass
from enum import StrEnum

from model.line import Line


class ResidualStyle(StrEnum):
    SEGMENTS = "segments"
    SQUARES = "squares"
    NONE = "none"


@dataclass(frozen=True)
class LineChoices:
    yours: Line | None = None
    """None until the user moves it: flat at the mean of y."""
    residuals: ResidualStyle = ResidualStyle.SEGMENTS
    show_best: bool = False

    def afresh(self) -> "LineChoices":
        """The choices that still make sense when x or y becomes another column."""
        return LineChoices(residuals=self.residuals)
