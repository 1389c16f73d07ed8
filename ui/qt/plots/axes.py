"""What an axis measures, and where its ticks go."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import ceil, floor, log10
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics

from model.table import Column, Kind
from ui.text.numbers import MINUS, date, number

DAY_STEPS = tuple(
    seconds / 86_400
    for seconds in (1, 5, 15, 60, 300, 900, 3_600, 10_800, 21_600, 86_400, 172_800, 604_800)
)
MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1_200, 6_000, 24_000)
EPOCH_MONTH = 1970 * 12
FIRST_DAY, LAST_DAY = -719_162, 2_932_896


@dataclass(frozen=True)
class Axis:
    title: str = ""
    low: float = 0.0
    high: float = 1.0
    dates: bool = False
    levels: tuple[str, ...] = ()
    """Categories, standing at 0, 1, 2, …"""
    ticked: bool = True

    @staticmethod
    def around(title: str, low: float, high: float, *, dates: bool = False) -> "Axis":
        """With room at both ends, even if there is only one value."""
        room = (high - low) * 0.06 or abs(low) * 0.1 or 1.0
        return Axis(title, low - room, high + room, dates)

    @staticmethod
    def of(column: Column, span: tuple[float, float]) -> "Axis":
        return Axis.around(column.name, *span, dates=column.kind is Kind.DATE)

    @staticmethod
    def categories(title: str, levels: tuple[str, ...]) -> "Axis":
        return Axis(title, -0.6, len(levels) - 0.4, levels=levels)

    def ticks(self, low: float, high: float, most: int) -> list[tuple[float, str]]:
        """Up to about `most` round values between `low` and `high`, with their text."""
        if not self.ticked:
            return []
        if self.levels:
            shown = range(max(0, ceil(low)), min(len(self.levels), floor(high) + 1))
            return [(at, self.levels[at]) for at in shown[:: max(1, ceil(len(shown) / most))]]
        if not (gap := (high - low) / max(2, most)) > 0:
            return []
        if self.dates and low > FIRST_DAY and high < LAST_DAY and gap > DAY_STEPS[0] / 5:
            return _date_ticks(low, high, gap)
        steps = [10.0 ** floor(log10(gap)) * size for size in (0.1, 0.2, 0.5, 1, 2, 5, 10)]
        step = next(step for step in steps if step >= gap)
        while len(_multiples(low, high, step)) < 2:  # One tick gives no scale.
            step = steps[steps.index(step) - 1]
        size = max(abs(low), abs(high))
        digits = min(15, floor(log10(size)) - floor(log10(step) + 1e-9) + 1)
        if 1e7 <= size < 1e12 and digits <= 3:
            return [(at, _scientific(at)) for at in _multiples(low, high, step)]
        grouped = size >= 1e4  # Not years.
        return [(at, number(at, digits, grouped=grouped)) for at in _multiples(low, high, step)]


def _scientific(value: float) -> str:
    mantissa, power = f"{value:.2e}".split("e")
    return f"{float(mantissa):g}e{int(power)}".replace("-", MINUS) if value else "0"


def _multiples(low: float, high: float, step: float) -> list[float]:
    return [step * index for index in range(ceil(low / step), floor(high / step) + 1)]


def _date_ticks(low: float, high: float, gap: float) -> list[tuple[float, str]]:
    if step := next((step for step in DAY_STEPS if step >= gap), None):
        ticks = [(at, date(round(at * 86_400) / 86_400)) for at in _multiples(low, high, step)]
        # The day is named once, and again at each midnight.
        clock = slice(11, 19 if step < 1 / 1_440 else 16)
        return [
            (at, (text[clock] or text) if index else text[: clock.stop])
            for index, (at, text) in enumerate(ticks)
        ]
    months = next((step for step in MONTH_STEPS if step * 30.4 >= gap), MONTH_STEPS[-1])
    span = np.array([low, high]).astype("datetime64[D]").astype("datetime64[M]").astype(int)
    first, last = (span + EPOCH_MONTH).tolist()
    counted = np.array(_multiples(first, last, months), np.int64) - EPOCH_MONTH
    days = counted.astype("datetime64[M]").astype("datetime64[D]").astype(float).tolist()
    return [(at, date(at)[: 7 if months < 12 else 4]) for at in days if at >= low]


@lru_cache(64)
def _fitted_ticks(
    axis: Axis, upright: bool, font: QFont, low: float, high: float, pixels: float
) -> list[tuple[float, str]]:
    """Kept, since laying out a window asks for the same ticks many times."""
    metrics = QFontMetrics(font)
    line = metrics.height()
    if upright:
        gap = line * (1.1 if axis.levels else 1.7)
        ticks = axis.ticks(low, high, max(2, int(pixels / gap)))
        room = 9.0 * line
    elif axis.levels:
        ticks = axis.ticks(low, high, max(1, int(pixels / (2.5 * line))))
        room = pixels / max(1, len(ticks)) - 8
    else:
        ticks = axis.ticks(low, high, max(2, int(pixels / (4 * line))))
        widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
        if widest + line > 4 * line:
            ticks = axis.ticks(low, high, max(2, int(pixels / (widest + line))))
        # One figure gives no scale, so two may stand closer. One at the very end isn't drawn.
        end = high - (high - low) * widest / 2 / max(1, pixels)
        tries = chain([ticks], (axis.ticks(low, high, most) for most in range(3, 7)))
        ticks = next((some for some in tries if sum(at <= end for at, _ in some) > 1), ticks)
        room = pixels
    elide = Qt.TextElideMode.ElideRight
    return [(at, metrics.elidedText(text, elide, int(room))) for at, text in ticks]


class Ruler(pg.AxisItem):
    """A pyqtgraph axis that takes its ticks from an `Axis`."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.axis = Axis()
        self.autoSIPrefix = False  # Or each zoom rewrites a label that is never shown.
        self.setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 10.0)], tickAlpha=255)
        self._texts: dict[float, str] = {}

    def ticks(self, low: float, high: float, pixels: float) -> list[tuple[float, str]]:
        font = self.scene().views()[0].font()
        return _fitted_ticks(self.axis, self.orientation == "left", font, low, high, pixels)

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[int, list[float]]]:
        self._texts = dict(self.ticks(low, high, pixels))
        return [(1, list(self._texts))]

    def tickStrings(self, values: list[float], *_: Any) -> list[str]:
        return [self._texts[value] for value in values]
