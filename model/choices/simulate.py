"""The choices made in the Simulate workspace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SimulateChoices:
    pass
