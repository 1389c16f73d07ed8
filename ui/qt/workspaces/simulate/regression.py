"""Regression to the mean: extreme x values have less extreme partners."""

from functools import partial

from model.lines.line import Line
from model.simulating.chance import bounded
from model.simulating.random_pairs import Extremes, RandomPairs, random_pairs
from ui.qt.controls import box, button, column, explained, form, label, row, rule
from ui.qt.document import Document
from ui.qt.fields import Choice, NumberField, Slider
from ui.qt.panels.readout import Figure, LiveText, Meter
from ui.qt.plots.axes import Axis
from ui.qt.plots.handles import Knob
from ui.qt.plots.layer import BEST, GUIDE, Stroke
from ui.qt.plots.marks import Boxes, Curve, Markers, StraightLine, Words
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.qt.workspaces.simulate.base import Simulation
from ui.text.exploring import two_places
from ui.text.numbers import number
from ui.text.simulating import extremes_sentence

EDGE = 4.0
FULL = 3.0
"""Standard deviations that fill a bar."""
CORRELATE = "Change the correlation"
SIZES = [(f"{pairs:,}", pairs) for pairs in (100, 500, 1_000)]
CUTOFF = Stroke(Ink.SELECTED, 2.0)
NOTICE = (
    "Drag the cut-off to select the extreme x values. Unless r is 1 or −1, their y values lie "
    "nearer the mean, since the luck that made x extreme isn't repeated."
)


class RegressionToTheMean(Simulation):
    key, title = "regression", "Regression to the mean"
    uses_pair = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.plot = Plot(document, "Random pairs")
        self.slider = Slider(
            "Correlation",
            -1,
            1,
            lambda r: self.drag(correlation=round(r, 2)),
            partial(self.release, CORRELATE),
        )
        self.field = NumberField("Correlation", self._type)
        self.field.setMaximumWidth(70)
        self.x_mean = Meter("Their mean x", Ink.MUTED, "title")
        self.y_mean = Meter("Their mean y", Ink.SELECTED)
        self.expected = Figure("r × their mean x")
        self.sentence = LiveText("Selected pairs", lines=2)
        self.sizes = Choice[int]("Pairs", lambda n: self.choose("Change the pairs", pairs=n))
        figures = column(self.x_mean, self.y_mean, self.expected, self.sentence, spacing=8)
        opener = button("Open these pairs as data", self._open)
        self.results = [box(figures), opener]
        self.arrange(
            self.plot,
            explained(label("Correlation", "title")),
            row(self.slider, self.field),
            self.results[0],
            label(NOTICE, "muted"),
            rule(),
            form(("Pairs", self.sizes)),
            self.seed_row,
            opener,
        )

    def _pairs(self) -> RandomPairs:
        return random_pairs(self.choices.seed, self.choices.pairs, self.choices.correlation)

    def present(self) -> None:
        choices = self.choices
        self.slider.show_value(choices.correlation)
        self.field.show_value(choices.correlation)
        self.sizes.offer(SIZES, choices.pairs)
        pairs, cutoff = self._pairs(), min(EDGE, max(-EDGE, choices.cutoff))
        extremes = pairs.beyond(cutoff)
        self.show_centre()
        for meter, mean in ((self.x_mean, extremes.x_mean), (self.y_mean, extremes.y_mean)):
            meter.show_value(two_places(mean), abs(mean) if extremes.count else 0, FULL)
        self.expected.value.setText(two_places(pairs.correlation * extremes.x_mean))
        self.sentence.setText(extremes_sentence(extremes, cutoff))
        self._draw(pairs, extremes, cutoff)

    def _draw(self, pairs: RandomPairs, extremes: Extremes, cutoff: float) -> None:
        cloud, x, y = pairs.cloud, extremes.x_mean, extremes.y_mean
        axes = (Axis(f"{name}, in SDs from its mean", -EDGE, EDGE) for name in "xy")
        self.plot.set_axes(*axes)
        far = 1e3 * (-1 if cutoff < 0 else 1)
        means = [
            Curve([x, x], [x, y], Stroke(Ink.TEXT, 2)),
            Markers(x, x, Ink.TEXT, hollow=True),
            Markers(x, y, Ink.TEXT, 6.5),
            Words(x, y, "their mean"),
        ]
        self.plot.draw(
            [
                Boxes(min(cutoff, far), -1e3, max(cutoff, far), 1e3, Ink.SELECTED, 0.07, None),
                StraightLine(Line(0, 1), GUIDE, "y = x"),
                Points(
                    cloud,
                    detail=lambda i: f"x = {two_places(cloud.x[i])}\ny = {two_places(cloud.y[i])}",
                ),
                Markers(cloud.x[extremes.chosen], cloud.y[extremes.chosen], Ink.SELECTED, 3.6),
                StraightLine(Line(0, pairs.correlation), BEST, "y = r × x"),
                *(means if extremes.count else ()),
                Knob(
                    cutoff,
                    None,
                    lambda x, _: self.drag(cutoff=x),
                    partial(self.release, "Move the cut-off"),
                    CUTOFF,
                    "Cut-off",
                ),
            ],
            f"Random pairs with correlation {number(pairs.correlation)}. Those with x beyond "
            f"{two_places(cutoff)} have mean x {two_places(x)} and mean y {two_places(y)}.",
        )

    def _type(self, correlation: float) -> None:
        self.choose(CORRELATE, correlation=bounded("The correlation", correlation, -1, 1))

    def _open(self) -> None:
        pairs = self._pairs()
        self.open_as_data(
            "Simulated pairs", pairs.cloud, f"correlation {number(pairs.correlation)}"
        )
