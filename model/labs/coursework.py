"""The part of a project that makes it a lab or a hand-in, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Coursework:
    pass
