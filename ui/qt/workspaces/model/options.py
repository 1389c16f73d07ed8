"""How the model is fitted, beyond its formula."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from model.errors import PlumblineError
from model.expression.syntax import parse
from model.specification import Errors, Loss
from model.table import Kind
from ui.qt.controls import button, check, column, form, row
from ui.qt.fields import Choice, NumberField
from ui.qt.workspaces.model.base import ModelView
from ui.qt.workspaces.model.builder import Builder
from ui.qt.workspaces.model.expression_field import ExpressionField
from ui.text.losses import FITTED_LOSSES
from ui.text.rows import shortened

ERRORS = [
    ("Classical" if each is Errors.CLASSICAL else f"Robust ({each.name})", each) for each in Errors
]


class Options(QWidget):
    def __init__(self, view: ModelView, builder: Builder) -> None:
        super().__init__()
        self.view, self.builder = view, builder
        self.weights = Choice[str]("Weights", self._weigh)
        self.errors = Choice[Errors]("Standard errors", self._pick_errors)
        self.level = NumberField("Confidence level in percent", self._set_level)
        self.loss = Choice[Loss]("Loss", self._pick_loss)
        self.where = ExpressionField("Only rows where", self._restrict, "all rows", lines=1)
        self.intercept = check("Include an intercept", self._set_intercept)
        fields = form(
            ("Weights", self.weights),
            ("Standard errors", self.errors),
            ("Confidence level (%)", self.level),
            ("Loss", self.loss),
            ("Only rows where", self.where),
        )
        reset = button("Start again", self._reset, "quiet", "Back to y on x from Fit a line")
        self.setLayout(column(fields, row(self.intercept, None, reset)))

    def present(self) -> None:
        now, recipe = self.view.specification, self.builder.recipe
        names = [
            (shortened(each.name), each.name)
            for each in self.view.document.table.columns
            if each.is_numeric and each.kind is not Kind.DATE
        ]
        self.weights.offer([("(none)", ""), *names], now.weights)
        self.errors.offer(ERRORS, now.errors)
        self.level.show_value(100 * now.level)
        self.loss.offer(FITTED_LOSSES, now.loss)
        self.where.show_text(now.where)
        self.intercept.setChecked(not recipe or recipe.intercept)
        self.intercept.setEnabled(bool(recipe and recipe.terms))

    def _weigh(self, name: str) -> None:
        self.view.specify("Choose the weights", replace(self.view.specification, weights=name))

    def _pick_errors(self, errors: Errors) -> None:
        self.view.specify("Choose standard errors", replace(self.view.specification, errors=errors))

    def _set_level(self, typed: float) -> None:
        if not 0 < typed < 100:
            raise PlumblineError("The confidence level must lie between 0 and 100, like 95.")
        level = typed if typed < 1 else round(typed / 100, 12)
        self.view.specify("Set the confidence level", replace(self.view.specification, level=level))

    def _pick_loss(self, loss: Loss) -> None:
        self.view.specify("Choose the loss", replace(self.view.specification, loss=loss))

    def _restrict(self, where: str) -> None:
        if where:
            parse(where)
        self.view.specify("Restrict the rows", replace(self.view.specification, where=where))

    def _set_intercept(self, wanted: bool) -> None:
        self.builder.edit("Change the intercept", lambda recipe: replace(recipe, intercept=wanted))

    def _reset(self) -> None:
        self.view.choose("Start the model again", replace(self.view.choices, specification=None))
