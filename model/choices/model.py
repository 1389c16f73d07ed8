"""The choices made in the Model workspace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ModelChoices:
    pass
