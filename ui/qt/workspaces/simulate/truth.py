"""The true line and its estimates: draw samples from a line you know."""

from dataclasses import replace
from functools import partial

from model.lines.line import Line
from model.plotting.binning import round_size, snapped
from model.simulating.chance import MOST_REPEATS, whole
from model.simulating.sampling import (
    LARGEST,
    WIDTH,
    checked,
    draws_of,
    estimates_of,
    sample_of,
    true_line,
)
from ui.qt.controls import box, button, column, label, row, rule
from ui.qt.document import Document
from ui.qt.fields import Choice, NumberField, Segments
from ui.qt.panels.readout import Figure, Heading, LiveText, Meter
from ui.qt.plots.handles import LineHandles
from ui.qt.theme import Ink
from ui.qt.workspaces.simulate.base import LEVELS, Simulation
from ui.qt.workspaces.simulate.truth_controls import TruthControls
from ui.qt.workspaces.simulate.truth_plots import TRUE, TruthPlots
from ui.text.numbers import count, number, percent
from ui.text.simulating import SHAPE_NOTICE, truth_text

GAPS = (("Residuals", False), ("Unseen errors", True))
GAP_NOTICE = (
    "Residuals run to the best fit. They are all that real data show.",
    "Errors run to the truth, so real data never show them.",
)


class TrueLine(Simulation):
    key, title = "truth", "True line"
    uses_pair = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.draws = self.derived("Drawing samples", draws_of)
        self.centre = TruthPlots(document, self._pick)
        self.controls = TruthControls(
            lambda label, truth: self.choose(label, truth=truth),
            lambda truth: self.drag(truth=truth),
            self.release,
        )
        self.draw_buttons = [
            button(f"Draw {more:,}", partial(self._draw, more), "primary" if more == 1 else "")
            for more in (1, 100, 1_000)
        ]
        self.restart = button("Start again", self._restart, "quiet")
        self.coverage = Meter("Coverage", Ink.BEST)
        self.held = LiveText("Intervals that hold the true slope")
        self.level = Choice[float](
            "Confidence level", lambda level: self.choose("Change the level", level=level)
        )
        self.notice, self.gap_notice = label(role="muted"), label(role="muted")
        self.number = NumberField("Sample on show", self._type_number)
        self.number.setMaximumWidth(70)
        self.slope = Figure("Slope", owner="Sample")
        self.gaps = Segments(
            "Draw", GAPS, lambda on: self.choose("Change what is drawn", errors=on)
        )
        self.residual_size = Figure("Residuals (RMS)")
        self.error_size = Figure("Errors (RMS)")
        figures = column(
            self.coverage,
            row(self.held, self.level),
            self.notice,
            rule(),
            row(label("Sample", "title", wrap=False), self.number, self.slope, spacing=12),
            self.gaps,
            self.gap_notice,
            self.residual_size,
            self.error_size,
            button("Open this sample as data", self._open),
            spacing=4,
        )
        self.results = [box(figures)]
        self.arrange(
            self.centre,
            Heading("True line", TRUE, self.restart),
            self.controls,
            row(*self.draw_buttons),
            *self.results,
            self.seed_row,
        )

    @property
    def _index(self) -> int:
        samples = self.choices.samples
        return min(max(self.choices.shown or samples, 1), samples) - 1

    def present(self) -> None:
        choices, truth, index = self.choices, self.choices.truth, self._index
        self.controls.show_truth(truth)
        self.restart.setEnabled(choices.samples != 1)
        for each in self.draw_buttons:
            each.setEnabled(choices.samples < MOST_REPEATS)
        checked(truth)
        draws = self.need(self.draws, choices.seed, truth.rows, truth.shape, choices.samples)
        if draws is None:
            return
        estimates = estimates_of(draws, truth, choices.level)
        sample, fitted = sample_of(choices.seed, truth, index), estimates.line(index)
        released = partial(self.release, "Move the true line")
        handles = LineHandles(true_line(truth), self._move, released, "True line", TRUE)
        self.centre.show_sample(choices, estimates, index, sample, handles, self.dragging)
        self.centre.show_estimates(choices, estimates, index, self.dragging)
        held = int(estimates.covers.sum())
        self.coverage.show_value(percent(held / len(estimates)), held, len(estimates))
        self.held.setText(f"{held:,} of {count(len(estimates), 'interval')} at")
        self.level.offer(LEVELS, choices.level)
        self.notice.setText(SHAPE_NOTICE[truth.shape])
        self.number.show_text(str(index + 1))
        self.slope.value.setText(number(fitted.slope, pad=True))
        self.gaps.show_value(choices.errors)
        self.gap_notice.setText(GAP_NOTICE[choices.errors])
        for figure, size in zip(
            (self.error_size, self.residual_size), sample.sizes(fitted), strict=True
        ):
            figure.value.setText(number(size, pad=True))

    def _move(self, line: Line) -> None:
        """To numbers round enough to quote, and fine enough for one press of an arrow key."""
        frame = self.centre.sample.frame
        step = round_size((frame.top - frame.bottom) / frame.height / 10)
        intercept, slope = (
            min(max(snapped(value, fine), -LARGEST), LARGEST)
            for value, fine in ((line.intercept, step), (line.slope, step / WIDTH))
        )
        self.drag(truth=replace(self.choices.truth, intercept=intercept, slope=slope))

    def _draw(self, more: int) -> None:
        # The first sample is on show unasked, so it counts towards the first batch.
        samples = self.choices.samples
        total = more if samples <= 1 < more else max(samples, 1) + more
        self.choose("Draw samples", samples=min(total, MOST_REPEATS), shown=None)

    def _restart(self) -> None:
        self.choose("Start again", samples=1, shown=None)

    def _pick(self, sample: int) -> None:
        if 1 <= sample <= self.choices.samples:
            self.choose("Show a sample", shown=sample)

    def _type_number(self, sample: float) -> None:
        self._pick(whole("The sample", sample, 1, self.choices.samples))

    def _open(self) -> None:
        truth = self.choices.truth
        cloud = sample_of(self.choices.seed, truth, self._index).cloud
        self.open_as_data(f"Simulated sample {self._index + 1}", cloud, truth_text(truth))
