"""What the views that let the loss be chosen share."""

from dataclasses import replace

from model.lines.line import Line
from model.lines.line_loss import loss_of, losses_of, minimum_of
from model.lines.study import Study
from model.specification import Loss
from ui.qt.controls import explained
from ui.qt.document import Document
from ui.qt.fields import Choice
from ui.qt.panels.readout import Meter
from ui.qt.theme import Ink
from ui.qt.workspaces.line.base import HEADROOM, LineView
from ui.qt.workspaces.line.equation import LiveEquation
from ui.text.losses import NAMES, TITLES, loss_text, loss_title
from ui.text.numbers import UNDEFINED


class LossView(LineView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.loss_choice = Choice[Loss]("Loss", self._set_loss)
        self.equation = LiveEquation()
        self.meter = Meter("Loss", Ink.YOURS, owner="Your")
        self.minimum = self.derived("Finding the best line", minimum_of)
        self._yours = self.derived("", loss_of)
        self._flat = self.derived("", losses_of)

    def measure(self, study: Study, line: Line) -> tuple[float | None, str]:
        """Shows the line and its loss. Gives the loss once it is exact, and both in words."""
        loss = self.choices.loss
        self.loss_choice.offer([(title, each) for each, title in TITLES.items()], loss)
        equation = self.equation.show_line(study, line)
        value: float | None = study.bowl.mse(line)
        exact = True
        if loss is not Loss.SQUARED:
            value, exact = self.chase(self._yours, study, loss, line)
        flat = self.want(self._flat, study, loss, (study.bowl.flat,))
        text = UNDEFINED if value is None else loss_text(loss, value)
        self.meter.figure.name.setText(loss_title(loss) + ("" if exact else " (catching up)"))
        explained(self.meter.figure.name, NAMES[loss])
        self.meter.show_value(text, value or 0.0, HEADROOM * flat[0] if flat else 0.0)
        told = f", with {NAMES[loss]} {text}" * exact
        return value if exact else None, f"Your line is {equation}{told}."

    def _set_loss(self, loss: Loss) -> None:
        self.choose("Choose the loss", replace(self.choices, loss=loss))
