"""What features add to the workbench, which is built only when data first opens."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtWidgets import QMenu, QWidget

from model.table import Column


@dataclass
class Additions:
    column_menu: list[Callable[[QMenu, Column], object]] = field(default_factory=list)
    panels: list[Callable[[], QWidget]] = field(default_factory=list)
    """Shown under the list of columns."""
