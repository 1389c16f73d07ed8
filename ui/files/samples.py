"""The data sets that ship with the app."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ui.files.resources import RESOURCES

GLIMPSE_ROWS = 300


@dataclass(frozen=True)
class Sample:
    file: str
    title: str
    about: str
    credit: str
    x: str
    y: str

    @property
    def path(self) -> Path:
        return RESOURCES / "samples" / self.file

    def glimpse(self) -> list[tuple[float, float]]:
        """A few points for a thumbnail, without waiting for the reader to import."""
        header, *lines = self.path.read_text(encoding="utf-8").splitlines()
        rows = csv.DictReader([header, *lines[:: len(lines) // GLIMPSE_ROWS + 1]])
        cells = [(row[self.x], row[self.y]) for row in rows]
        return [(float(x), float(y)) for x, y in cells if not {x, y} & {"", "NA"}]


@cache
def column_meanings(data_file: str | None) -> dict[str, str]:
    """What a sample's columns hold. Nothing for any other file."""
    if data_file not in [str(sample.path) for sample in SAMPLES]:
        return {}
    import tomllib

    sections = tomllib.loads((RESOURCES / "samples" / "columns.toml").read_text(encoding="utf-8"))
    meanings: dict[str, str] = sections[Path(str(data_file)).stem.partition("_")[0]]
    return meanings


SAMPLES = (
    Sample(
        "diamonds_1000.csv", "1,000 diamonds", "Price against mass", "ggplot2", "carat", "price"
    ),
    Sample(
        "galton.csv",
        "Galton's heights",
        "928 children and their parents",
        "Galton (1886)",
        "parent",
        "child",
    ),
    Sample(
        "penguins.csv",
        "Penguins",
        "Three species, some values missing",
        "Gorman, Williams and Fraser (2014)",
        "flipper_length_mm",
        "body_mass_g",
    ),
    Sample("mtcars.csv", "Cars", "Fuel use of 32 cars", "Motor Trend (1974)", "wt", "mpg"),
    Sample(
        "wages_1985.csv",
        "Wages in 1985",
        "534 workers, several predictors",
        "US Current Population Survey",
        "education",
        "wage",
    ),
    Sample(
        "stars.csv",
        "Stars",
        "Four giants pull the line over",
        "Rousseeuw and Leroy (1987)",
        "log.Te",
        "log.light",
    ),
    Sample(
        "anscombe.csv",
        "Anscombe's quartet",
        "Four data sets, one line",
        "Anscombe (1973)",
        "x1",
        "y1",
    ),
    Sample(
        "spending_simulated.csv",
        "Spending (simulated)",
        "Entertainment against wage",
        "Simulated, not real people",
        "wage",
        "spending",
    ),
    Sample(
        "diamonds.csv",
        "53,940 diamonds",
        "A curve that logs straighten",
        "ggplot2",
        "carat",
        "price",
    ),
)
