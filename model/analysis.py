"""Every choice the user made about a table. Results are derived from it, never stored."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from model.choices.explore import ExploreChoices
from model.choices.line import LineChoices
from model.choices.model import ModelChoices
from model.choices.simulate import SimulateChoices
from model.steps import Step


class Workspace(StrEnum):
    EXPLORE = "explore"
    LINE = "line"
    MODEL = "model"
    SIMULATE = "simulate"
    REPORT = "report"


class Hidden(StrEnum):
    """What a lab can keep from a student for a step."""

    BEST_FIT = "best fit"
    SENTENCES = "sentences"


@dataclass(frozen=True)
class Analysis:
    """Plain data all the way down, so that a project saves it without knowing its fields.

    Fields may be str, int, float, bool, None, a StrEnum, a tuple, a frozen dataclass of the same,
    or a union of these. A new field needs a default, so that older projects still open.
    """

    steps: tuple[Step, ...] = ()
    x: str = ""
    y: str = ""
    colour: str = ""
    workspace: Workspace = Workspace.LINE
    view: str = ""
    """The key of a view in the workspace; empty for its first."""
    line: LineChoices = field(default_factory=LineChoices)
    explore: ExploreChoices = field(default_factory=ExploreChoices)
    model: ModelChoices = field(default_factory=ModelChoices)
    simulate: SimulateChoices = field(default_factory=SimulateChoices)

    def with_pair(self, x: str, y: str) -> "Analysis":
        """Other columns: whatever was placed in the old ones' units starts afresh."""
        return replace(self, x=x, y=y, line=self.line.afresh(), explore=self.explore.afresh())

    def at_view(self, workspace: Workspace, view: str) -> "Analysis":
        """Another view: a what-if lasts only while its own is on show."""
        return replace(self, workspace=workspace, view=view, line=replace(self.line, what_if=()))
