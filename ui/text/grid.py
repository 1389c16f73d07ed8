"""A small table of finished text, the same on screen, in a report and on the clipboard."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Grid:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    label_columns: int = 1
    """How many leading columns hold words. The rest hold figures and align right."""
    title: str = ""
    note: str = ""
    """What a reader needs who sees the table away from its view."""
