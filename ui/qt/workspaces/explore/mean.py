"""Guess one number for every row, and find the guess that loses least."""

from dataclasses import replace
from functools import partial

import numpy as np

from model.errors import PlumblineError
from model.exploring.guessing import Guessing, guessing_of
from model.table import Kind
from ui.qt.controls import box, button, column, explained, label, row, rule
from ui.qt.document import Document, LiveColumn, Usage
from ui.qt.fields import NumberField, Segments
from ui.qt.panels.readout import Heading, LiveText, Meter
from ui.qt.plots.axes import Axis
from ui.qt.plots.handles import Knob
from ui.qt.plots.histogram import Bins, count_axis
from ui.qt.plots.layer import BEST, GUIDE, YOURS, Stroke
from ui.qt.plots.marks import Curve, Markers, Rule
from ui.qt.plots.plot import Plot
from ui.qt.theme import Ink
from ui.qt.workspaces.explore.base import ExploreView
from ui.text.exploring import guess_answer, place_text
from ui.text.lines import above_minimum, live
from ui.text.numbers import typed_value

MOVE = "Move your guess"
LOSSES = (("Squared", False), ("Absolute", True))
LOSS_NAMES = ("MSE", "absolute loss")
ANSWERS = ("Mean", "Median")
HINT = "Drag μ, your one guess for every row. Where is the loss least?"


class GuessTheMean(ExploreView):
    key, title = "mean", "Guess the mean"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.guessing = self.derived("Sorting", guessing_of)
        self.plot = Plot(document, "Histogram")
        self.loss_plot = Plot(document, "Loss of every guess", legend=False)
        self.loss_plot.align_under(self.plot)
        self.field = NumberField("Your guess", self._type, self._read)
        self.meters = [
            Meter(name, Ink.YOURS, owner="Your") for name in ("MSE (÷ n)", "Absolute loss")
        ]
        self.losses = Segments(
            "Loss", LOSSES, lambda absolute: self.choose("Change the loss", absolute_loss=absolute)
        )
        self.hint = label(role="muted")
        self.reveal = button("Show the answer", self._toggle_answer, "primary")
        self.heading = Heading("", BEST, button("Hide", self._toggle_answer, "quiet"))
        self.answer, self.gap = label(), LiveText("Distance from the minimum", lines=2)
        snap = button("Snap to the answer", self._snap)
        self._answer = box(column(rule(), self.heading, self.answer, self.gap, snap))
        side = column(
            Heading("Your guess", YOURS),
            row(label("μ", wrap=False), self.field),
            *self.meters,
            row(explained(label("Loss", wrap=False)), None, self.losses),
            self.hint,
            self.reveal,
            self._answer,
            spacing=8,
        )
        plots = column(self.plot, self.loss_plot, spacing=0)
        plots.setStretch(0, 3)
        plots.setStretch(1, 2)
        self.results = [box(side)]
        self.arrange(plots, *self.results)

    def refresh(self) -> None:
        name = self.analysis.y or self.analysis.x
        if not (guessing := self.need(self.guessing, self.document.table, name)):
            return
        guess, absolute = self.choices.guess, self.choices.absolute_loss
        if guess is None or not guessing.within_reach(guess):
            guess = guessing.first_guess
        shown = self.choices.show_answer and self.may_reveal
        answer, loss = guessing.answer(absolute), guessing.loss(guess, absolute)
        self._draw(guessing, guess, answer if shown else None)
        self.field.show_text(self._text(guessing, guess))
        self.meters[absolute].show_value(live(loss), loss, self.loss_plot.y_axis.high)
        self.meters[not absolute].hide()
        self.meters[absolute].show()
        self.losses.show_value(absolute)
        self.hint.setText(
            HINT + " The lab keeps the answer hidden for now." * (not self.may_reveal)
        )
        self.reveal.setVisible(self.may_reveal and not shown)
        self._answer.setVisible(shown)
        if shown:
            self.heading.title.setText(ANSWERS[absolute])
            self.answer.setText(guess_answer(guessing, absolute))
            least = guessing.loss(answer, absolute)
            gap = above_minimum(LOSS_NAMES[absolute], loss, least)
            self.gap.setText(gap.replace("Your line", "Your guess"))
        self.document.show_usage(Usage(guessing.summary.rows, guessing.notes))
        residuals = LiveColumn("your residual", partial(guessing.residuals, guess))
        self.document.show_columns((name,), residuals)

    def _text(self, guessing: Guessing, guess: float) -> str:
        low, high = guessing.histogram.span
        return place_text(guess, guessing.column, (high - low) / 6).replace(",", "")

    def _draw(self, guessing: Guessing, guess: float, answer: float | None) -> None:
        histogram, absolute = guessing.histogram, self.choices.absolute_loss
        across = Axis.of(guessing.column, histogram.span)
        self.plot.set_axes(across, count_axis(int(histogram.counts.max())))
        guesses = np.linspace(across.low, across.high, 161)
        losses, loss = guessing.losses(guesses, absolute), guessing.loss(guess, absolute)
        name, place = LOSS_NAMES[absolute], self._text(guessing, guess)
        up = Axis(name, 0, 1.05 * float(losses.max()))
        self.loss_plot.set_axes(replace(across, title="your guess, μ"), up)
        released = partial(self.release, MOVE)
        best = None if answer is None else Rule(answer, stroke=BEST, legend=ANSWERS[absolute])
        description = f"Your guess for {across.title} is {place}, with {name} {live(loss)}."
        self.plot.draw(
            [
                Bins(histogram, kind=guessing.column.kind),
                best,
                Knob(guess, None, self._move, released, legend="Your guess, μ"),
            ],
            description,
        )
        self.loss_plot.draw(
            [
                Curve(guesses, losses, Stroke(Ink.POINT, 1.6)),
                Rule(guess, stroke=GUIDE),
                best,
                None
                if answer is None
                else Markers(answer, guessing.loss(answer, absolute), Ink.BEST),
                Knob(guess, loss, self._move, released),
            ],
            description,
        )

    def _move(self, x: float, _: float) -> None:
        self.drag(guess=x)

    def _read(self, text: str) -> float:
        guessing = self.guessing.result
        return typed_value(text, guessing.column.kind if guessing else Kind.CONTINUOUS)

    def _type(self, guess: float) -> None:
        if self.guessing.result and not self.guessing.result.within_reach(guess):
            raise PlumblineError("That guess is too far from the data to measure.")
        self.choose("Type your guess", guess=guess)

    def _toggle_answer(self) -> None:
        shown = not self.choices.show_answer
        self.choose(f"{'Show' if shown else 'Hide'} the answer", show_answer=shown)

    def _snap(self) -> None:
        if guessing := self.guessing.result:
            self.choose("Snap to the answer", guess=guessing.answer(self.choices.absolute_loss))
