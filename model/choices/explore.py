"""The choices made in the Explore workspace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExploreChoices:
    def afresh(self) -> "ExploreChoices":
        """The choices that still make sense when x or y becomes another column."""
        return self
