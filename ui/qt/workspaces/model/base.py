"""What the views of a model share."""

from dataclasses import replace
from functools import partial

from model.analysis import Hidden
from model.arrays import Floats
from model.choices.model import ModelChoices
from model.current_model import current_specification, with_specification
from model.modelling.comparison import MOST_KEPT
from model.modelling.predictors import FittedModel, fitted_model
from model.regression.fit import Fit
from model.specification import Specification
from ui.qt.document import Document, LiveColumn, Usage
from ui.qt.view import View

MOST_COLUMNS = 6
"""Of the model's, to put first in the data table and to name when a point is hovered."""


class ModelView(View):
    uses_pair = False

    def is_withheld(self) -> bool:
        if withheld := Hidden.BEST_FIT in self.document.hidden:
            self.explain("The lab keeps the best fit hidden for now.")
        return withheld

    @property
    def choices(self) -> ModelChoices:
        return self.analysis.model

    @property
    def specification(self) -> Specification:
        return current_specification(self.analysis)

    def choose(self, label: str, choices: ModelChoices) -> None:
        self.document.edit(label, replace(self.analysis, model=choices))

    def specify(self, label: str, specification: Specification) -> None:
        self.document.edit(label, with_specification(self.analysis, specification))

    def keep(self) -> None:
        kept = self.choices.kept
        if len(kept) >= MOST_KEPT:
            self.document.notice.emit(f"You can keep {MOST_KEPT} models. Remove one in Compare.")
        elif self.specification not in kept:
            self.choose("Keep the model", replace(self.choices, kept=(*kept, self.specification)))

    def tabulate(self, model: FittedModel, results: dict[str, Floats]) -> None:
        """Puts the fitted values, and these results for each row used, in the data table."""
        live = [LiveColumn(name, partial(model.at, values)) for name, values in results.items()]
        fitted = LiveColumn("fitted", model.fitted_at)
        self.document.show_columns(named_columns(model), fitted, *live)


class FittedView(ModelView):
    """A view that needs no more than the fit before it can draw."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.model = self.derived("Fitting", fitted_model)

    def refresh(self) -> None:
        if self.is_withheld():
            return
        if model := self.need(self.model, self.document.table, self.specification):
            self.document.show_usage(Usage(model.fit.nobs, model.fit.notes))
            self.present(model)

    def present(self, model: FittedModel) -> None:
        raise NotImplementedError

    def fit(self) -> Fit | None:
        return self.model.result.fit if self.model.result else None


def named_columns(model: FittedModel) -> tuple[str, ...]:
    return model.fit.design.formula.columns[:MOST_COLUMNS]
