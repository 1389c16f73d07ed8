"""What the user put in the report, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Report:
    title: str = ""
