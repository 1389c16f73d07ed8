"""Build a model and see it over the data."""

import numpy as np

from model.analysis import Hidden
from model.choices.model import Detail
from model.modelling.predictors import FittedModel
from model.regression.fit import Fit
from model.regression.results import glance
from ui.qt.controls import Fold, box, button, column, label, rule, say
from ui.qt.document import Document
from ui.qt.panels.readout import Figure
from ui.qt.panels.result_table import ResultTable
from ui.qt.workspaces.model.base import FittedView
from ui.qt.workspaces.model.builder import Builder
from ui.qt.workspaces.model.details import Details
from ui.qt.workspaces.model.effect_plot import EffectPlot
from ui.qt.workspaces.model.options import Options
from ui.text.comparisons import brief_method
from ui.text.numbers import number
from ui.text.sentences import ASSOCIATION, coefficient_sentences
from ui.text.tables import glance_grid

MOST_SENTENCES = 12


class FitView(FittedView):
    key, title = "fit", "Fit"
    uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._sentences = self.derived("Reading the coefficients", coefficient_sentences)
        self._summarised: Fit | None = None
        self.picture, self.details = EffectPlot(self, "Model plot"), Details(self)
        self.coefficients = self.details.tables[Detail.COEFFICIENTS]
        self.coefficients.itemSelectionChanged.connect(self._follow)
        self.builder = Builder(self)
        self.options = Options(self, self.builder)
        self.method = label(role="muted")
        self.keeper = button("Keep this model", self.keep, tip="To set it beside others in Compare")
        self.r_squared, self.adjusted = Figure("R²"), Figure("Adjusted R²")
        self.figures = box(column(self.r_squared, self.adjusted, spacing=0))
        self.summary = ResultTable(document, "Fit")
        self.sentences = label()
        self.sentences.setObjectName("Coefficient sentences")
        self.words = Fold("In words", label(ASSOCIATION, "muted"), self.sentences, is_open=True)
        more = Fold("More figures", self.summary)
        self.results = [box(column(self.keeper, rule(), self.figures, more, self.words, spacing=4))]
        centre = column(self.picture, self.details, spacing=0)
        centre.setStretch(0, 1)
        self.arrange(
            centre, self.builder, Fold("Options", self.options), self.method, *self.results
        )

    def refresh(self) -> None:
        self.builder.present()
        self.options.present()
        say(self.method, brief_method(self.specification))
        super().refresh()

    def present(self, model: FittedModel) -> None:
        fit, kept = model.fit, self.choices.kept
        if effect := self.picture.effect(model):
            self.picture.present(effect, model.values())
        self.details.present(fit)
        is_kept = fit.specification in kept
        self.keeper.setEnabled(not is_kept)
        self.keeper.setText(
            f"Kept as Model {kept.index(fit.specification) + 1}" if is_kept else "Keep this model"
        )
        self._say_sentences(fit)
        if fit is not self._summarised:
            self._summarised, summary = fit, glance(fit)
            uncentred = " (uncentred)" * (not fit.design.formula.intercept)
            self.r_squared.name.setText(f"R²{uncentred}")
            self.r_squared.value.setText(number(summary["r.squared"]))
            self.adjusted.name.setText(f"Adjusted R²{uncentred}")
            self.adjusted.value.setText(number(summary["adj.r.squared"]))
            self.figures.setVisible(fit.is_least_squares)
            self.summary.show_grid(glance_grid(fit))

    def _say_sentences(self, fit: Fit) -> None:
        """The slopes' come first, and before them that of the row picked in the table."""
        self.words.setVisible(Hidden.SENTENCES not in self.document.hidden)
        sentences = self.want(self._sentences, fit) or []
        picked = [index.row() for index in self.coefficients.selectionModel().selectedRows()]
        intercept = fit.design.formula.intercept
        order = sorted(
            range(len(sentences)), key=lambda at: (at not in picked, intercept and not at)
        )
        # The sentence for a redundant term doesn't name it.
        unnamed = np.isnan(fit.coefficients)
        shown = [
            ": ".join(sentences[at]) if unnamed[at] else sentences[at][1]
            for at in order[:MOST_SENTENCES]
        ]
        if len(sentences) > MOST_SENTENCES:
            shown.append("Click any other coefficient in the table to read it here.")
        self.sentences.setText("\n\n".join(shown))
