"""Setting the true line, its noise and the size of a sample."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from model.choices.simulate import Shape, Truth
from model.simulating.chance import whole
from model.simulating.sampling import FEWEST_ROWS, MOST_ROWS, checked
from ui.qt.controls import column, label, row
from ui.qt.fields import Choice, NumberField, Slider

NOISIEST = 20
SHAPES = [(shape.title(), shape) for shape in Shape]


class TruthControls(QWidget):
    def __init__(
        self,
        chosen: Callable[[str, Truth], object],
        dragged: Callable[[Truth], object],
        released: Callable[[str, bool], object],
    ) -> None:
        super().__init__()
        self._truth, self._chosen = Truth(), chosen
        self.intercept = NumberField("True intercept", partial(self._set, "intercept"))
        self.slope = NumberField("True slope", partial(self._set, "slope"))
        self.noise = NumberField("Noise", partial(self._set, "noise"))
        self.noise.setMaximumWidth(70)
        self.slider = Slider(
            "Noise",
            0,
            NOISIEST,
            lambda noise: dragged(replace(self._truth, noise=round(noise, 1))),
            partial(released, "Change the noise"),
        )
        self.rows = NumberField("Rows in a sample", self._set_rows)
        self.shape = Choice[Shape]("Shape", partial(self._set, "shape"))
        name = partial(label, wrap=False)
        sizes = row(name("n"), self.rows, name("Shape"), self.shape)
        sizes.setStretch(1, 1)
        sizes.setStretch(3, 2)
        line = row(name("β₀"), self.intercept, name("β₁"), self.slope)
        self.setLayout(column(line, row(name("Noise (SD)"), self.slider, self.noise), sizes))

    def show_truth(self, truth: Truth) -> None:
        self._truth = truth
        self.intercept.show_value(truth.intercept)
        self.slope.show_value(truth.slope)
        self.noise.show_value(truth.noise)
        self.slider.show_value(truth.noise)
        self.rows.show_text(str(truth.rows))
        self.shape.offer(SHAPES, truth.shape)

    def _set(self, part: str, value: Any) -> None:
        self._chosen(f"Change the {part}", checked(replace(self._truth, **{part: value})))

    def _set_rows(self, rows: float) -> None:
        self._set("rows", whole("The number of rows", rows, FEWEST_ROWS, MOST_ROWS))
