"""The labs that ship with the app. Importing this is cheap."""

from dataclasses import dataclass
from pathlib import Path

from ui.files.project import LAB_SUFFIX
from ui.files.resources import RESOURCES


@dataclass(frozen=True)
class ShippedLab:
    name: str
    title: str
    about: str

    @property
    def path(self) -> Path:
        return RESOURCES / "labs" / f"{self.name}{LAB_SUFFIX}"


SHIPPED_LABS = (
    ShippedLab("mean-to-line", "From the mean to the line", "Wages and spending"),
    ShippedLab("what-best-means", "What “best” means", "Diamonds, losses and prediction"),
    ShippedLab("regression-to-the-mean", "Regression to the mean", "Galton's heights"),
)
