"""What the user put in the report, as plain data. Its results are derived anew, never stored."""

from dataclasses import dataclass, replace
from enum import StrEnum

from model.analysis import Analysis


@dataclass(frozen=True)
class Writing:
    """The user's own words."""

    text: str = ""
    heading: bool = False


@dataclass(frozen=True)
class Exhibit:
    """A plot or table of the view that `analysis` names, as it was when added."""

    analysis: Analysis
    name: str
    is_plot: bool = True
    title: str = ""
    x_label: str = ""
    y_label: str = ""
    """Each of the three replaces the exhibit's own, where not empty."""
    half: bool = False
    """Whether a plot takes half of the page's width."""
    zoom: tuple[float, ...] = ()
    """Left, right, bottom and top, if the plot was zoomed."""


class Topic(StrEnum):
    EQUATION = "equation"
    COEFFICIENTS = "coefficients"
    FIT = "measures of fit"
    SENTENCES = "sentences"
    YOUR_LINE = "your line"


@dataclass(frozen=True)
class Finding:
    """Words or a table that the app writes about the model of `analysis`."""

    analysis: Analysis
    topic: Topic
    title: str = ""


Item = Writing | Exhibit | Finding


@dataclass(frozen=True)
class Report:
    title: str = ""
    author: str = ""
    items: tuple[Item, ...] = ()

    def spliced(self, start: int, end: int, *items: Item) -> "Report":
        """With these items in place of those from `start` up to `end`."""
        return replace(self, items=(*self.items[:start], *items, *self.items[end:]))

    def swapped(self, first: int) -> "Report":
        """With an item and the next in each other's place."""
        return self.spliced(first, first + 2, *self.items[first : first + 2][::-1])
