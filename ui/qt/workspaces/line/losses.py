"""What "best" means depends on the loss. Pin lines and rank them."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex

from model.lines.line import Line
from model.lines.line_loss import losses_of
from model.lines.study import Study
from model.regression.loss import NO_MINIMISER
from model.specification import Loss
from ui.qt.controls import box, button, column, form, label, row, rule, say
from ui.qt.document import Document
from ui.qt.panels.readout import Figure, Heading, LiveText
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.layer import BEST, OTHER, YOURS, Layer, Stroke
from ui.qt.plots.marks import StraightLine, Words
from ui.qt.theme import Ink
from ui.qt.workspaces.line.loss_view import LossView
from ui.text.lines import above_minimum, line_equation
from ui.text.losses import MOST_PINS, NAMES, NOTICE, loss_text, pin_grid, pin_name, ranking

PINNED = Stroke(Ink.MUTED, 1.0)


class Losses(LossView):
    key, title = "losses", "Losses"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._ranked = self.derived("Ranking the pinned lines", losses_of)
        self.notice, self.no_best = label(role="muted"), label()
        self.best_heading = Heading("", OTHER)
        self.best_equation, self.least = label(), Figure("Least loss")
        self.gap = LiveText("Distance from the minimum", lines=2)
        self.snap = button("", self._snap)
        self.best = box(column(self.best_equation, self.least, self.gap, self.snap, spacing=3))
        self.pin = button("Pin your line", self._pin, tip=f"Keep up to {MOST_PINS} to compare")
        self.unpin = button("Clear pins", self._unpin, "quiet")
        self.pins = ResultTable(document, "Pinned lines")
        self.pins.clicked.connect(self._recall)
        self.pins.activated.connect(self._recall)
        self.pin_hint = label("Least loss first. Click a line to get it back.", "muted")
        side = column(
            form(("Loss", self.loss_choice)),
            self.notice,
            Heading("Your line", YOURS),
            self.equation,
            self.meter,
            row(self.pin, self.unpin),
            self.pins,
            self.pin_hint,
            rule(),
            self.reveal,
            self.best_heading,
            self.best,
            self.no_best,
        )
        self.results = [box(side)]
        self.arrange(self.plot, *self.results)

    def present(self, study: Study, line: Line) -> None:
        value, description = self.measure(study, line)
        self.notice.setText(NOTICE[self.choices.loss])
        layers = [*self.scatter(study, line), *self._present_pins(study, line), self.handles(line)]
        self.plot.draw([*layers, *self._present_best(study, value)], description)
        self.tabulate(study, {"your": line})

    def _present_best(self, study: Study, value: float | None) -> list[Layer]:
        loss, found, reason = self.choices.loss, None, ""
        if self.shows_best or loss in NO_MINIMISER:
            found = self.want(self.minimum, study, self.document.table, loss)
            reason = "" if found else str(self.minimum.error or "Finding the best line…")
        say(self.no_best, reason)
        self.best.setVisible(bool(found))
        self.best_heading.setVisible(bool(found) and loss is not Loss.SQUARED)
        layers: list[Layer] = [
            StraightLine(study.bowl.best, BEST, "Best fit: least squares")
        ] * self.shows_best
        if found:
            best, least = found
            self.best_heading.title.setText(name := f"Least {NAMES[loss]}")
            self.snap.setText(f"Snap to the least {NAMES[loss]}")
            self.best_equation.setText(line_equation(study, best, pad=False))
            self.least.value.setText(loss_text(loss, least))
            self.gap.setText("" if value is None else above_minimum(NAMES[loss], value, least))
            if loss is not Loss.SQUARED:
                layers.append(StraightLine(best, OTHER, name))
        return layers

    def _present_pins(self, study: Study, line: Line) -> list[Layer]:
        pins, loss = self.choices.pins[:MOST_PINS], self.choices.loss
        losses = self.want(self._ranked, study, loss, pins)
        if losses:
            self.pins.show_grid(pin_grid(pins, loss, losses))
        for widget in (self.pins, self.pin_hint, self.unpin):
            widget.setVisible(bool(losses))
        self.pin.setEnabled(len(pins) < MOST_PINS and line not in pins)
        layers: list[Layer] = []
        for index, pin in enumerate(pins):
            layers.append(StraightLine(pin, PINNED))
            if span := self.plot.frame.span(pin, margin=12):
                layers.append(Words(span[1], pin.at(span[1]), pin_name(index), centred=True))
        return layers

    def _pin(self) -> None:
        if study := self.study.result:
            pins = (*self.choices.pins, self.yours(study))
            self.choose("Pin your line", replace(self.choices, pins=pins))

    def _unpin(self) -> None:
        self.choose("Clear the pins", replace(self.choices, pins=()))

    def _recall(self, clicked: QModelIndex) -> None:
        if losses := self._ranked.result:
            index = ranking(losses)[clicked.row()]
            self.place(f"Go back to line {pin_name(index)}", self.choices.pins[index])

    def _snap(self) -> None:
        if self.minimum.result:
            self.place("Snap to the best line", self.minimum.result[0])
