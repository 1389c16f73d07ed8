"""The choices made in the Explore workspace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExploreChoices:
    pass
