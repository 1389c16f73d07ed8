"""The choices made in the Explore workspace."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Spread(StrEnum):
    """How a column of numbers is drawn for each level of a category."""

    HISTOGRAMS = "histograms"
    DENSITIES = "densities"
    BOXES = "boxes"
    VIOLINS = "violins"


@dataclass(frozen=True)
class ExploreChoices:
    bin_width: float | None = None
    """None for a round width that suits the values."""
    beside: tuple[str, ...] = ()
    """Further columns whose histograms share the first one's scale."""
    spread: Spread | None = None
    """None for histograms of two levels and boxes of more."""
    jitter: bool = False
    pairs: tuple[str, ...] = ()
    """The columns of the pairs grid; empty for x, y and the first few others."""
    guess: float | None = None
    """μ in Guess the mean. None until the user moves it."""
    absolute_loss: bool = False
    show_answer: bool = False
    bins: int = 3
    """How many bins of equal width x is cut into, unless `edges` says where."""
    edges: tuple[float, ...] = ()
    """The cuts between bins, once the user has dragged one."""
    show_line: bool = False

    def afresh(self) -> "ExploreChoices":
        """The choices that still make sense when x or y becomes another column."""
        return replace(
            self, bin_width=None, beside=(), spread=None, guess=None, show_answer=False, edges=()
        )
