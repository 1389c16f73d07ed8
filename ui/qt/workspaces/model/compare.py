"""Kept models side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from model.analysis import Workspace
from model.choices.model import Holdout
from model.modelling.comparison import (
    CURRENT,
    Comparison,
    compare,
    held_out_scores,
    named_models,
    nested_tests,
)
from model.modelling.holdout import HeldOut, within_limits
from model.regression.fit import Fit
from model.specification import Specification
from ui.qt.controls import box, button, check, column, label, row, rule, say, scrolling
from ui.qt.document import Document, Usage
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import Stroke
from ui.qt.plots.marks import Curve, Markers
from ui.qt.plots.plot import Plot
from ui.qt.theme import Ink
from ui.qt.workspaces.model.base import ModelView
from ui.qt.workspaces.model.effect_layers import Remark
from ui.qt.workspaces.model.holdout_form import HoldoutForm
from ui.text import comparisons
from ui.text.numbers import number

ALONE = "Keep this model, change it in Fit, then come back to see the two side by side."
RANKED = "★ marks the best. "
REFITTED = "Every model is fitted to the data as they are now."


class CompareView(ModelView):
    key, title = "compare", "Compare"
    uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._comparison = self.derived("Fitting the models", compare)
        self._tests = self.derived("Testing the models", nested_tests)
        self._scores = self.derived("Predicting held-out rows", held_out_scores)
        self._listed: tuple[tuple[str, Specification], ...] = ()
        self.warning, self.hint = label(role="problem"), label(role="muted")
        self.figures = ResultTable(document, "Comparison")
        self.coefficients = ResultTable(document, "Coefficients of each model", most_rows=30)
        self.tests, self.tests_note = ResultTable(document, "Nested F tests"), label(role="muted")
        self.plot = Plot(document, "Held-out RMSE", zooms=False)
        self.holdout, self.holdout_note = HoldoutForm(self._hold_out), label(role="muted")
        self.shared = check("Use only the rows they share", self._share_rows)
        self._cards = QWidget()
        self._list = column(self._cards)
        tables = (self.warning, self.shared, self.figures, self.hint, self.tests, self.tests_note)
        centre = column(
            scrolling(box(column(*tables, self.coefficients, None, margin=8))), self.plot, spacing=0
        )
        centre.setStretch(0, 5)
        centre.setStretch(1, 2)
        self.results = [
            box(column(rule(), label("Held-out rows", "title"), self.holdout, self.holdout_note))
        ]
        self.arrange(centre, self._list, *self.results)

    def refresh(self) -> None:
        models, choices = named_models(self.analysis), self.choices
        self._list_models(models)
        self.shared.setChecked(choices.shared_rows)
        if self.is_withheld():
            return
        found = self.need(self._comparison, self.document.table, models, choices.shared_rows)
        self.shared.setVisible(choices.shared_rows or bool(found and found.rows_differ))
        if found and not found.entries:
            self.explain(comparisons.comparison_warning(found))
        elif found:
            self._present(found)

    def _present(self, found: Comparison) -> None:
        first = found.families[0][0].fit
        self.document.show_usage(Usage(first.nobs, comparisons.comparison_notes(found)))
        holdout = within_limits(self.choices.holdout, first.nobs)
        scores = self.want(self._scores, found, self.choices.holdout)
        tests = self.want(self._tests, found) or []
        say(self.warning, comparisons.comparison_warning(found))
        ranked = RANKED * (len(found.families[0]) > 1)
        self.hint.setText(ranked + REFITTED if len(self._listed) > 1 else ALONE)
        self.figures.show_grid(comparisons.comparison_grid(found, scores))
        self.coefficients.show_grid(comparisons.coefficients_grid(found))
        self.tests.show_grid(comparisons.tests_grid(tests))
        self.tests.setVisible(bool(self.tests.grid.rows))
        say(self.tests_note, comparisons.tests_note(tests))
        self.holdout.present(holdout)
        say(self.holdout_note, comparisons.holdout_note(holdout, scores[0]) if scores else "")
        if scores and np.isfinite(scores[0].rmse).all():
            self._draw([entry.name for entry in found.families[0]], scores[0])
        else:
            waiting = "No held-out row can be predicted" if scores else "Working…"
            self.plot.draw([Remark(str(self._scores.error or waiting))])

    def _draw(self, names: list[str], score: HeldOut) -> None:
        places, each = -np.arange(len(names)) + len(names) - 1, score.by_split
        across = Axis.around(comparisons.HELD_OUT, float(np.nanmin(each)), float(np.nanmax(each)))
        self.plot.set_axes(across, Axis.categories("", tuple(names[::-1])))
        # A line joins the models' scores on the same rows, which is the fair way to read them.
        joined = np.vstack([each, np.full(each.shape[1], np.nan)]).T.ravel()
        heights = np.tile(np.r_[places, 0], each.shape[1])
        told = ", ".join(
            f"{n} {number(v)}" for n, v in zip(names, score.rmse.tolist(), strict=True)
        )
        self.plot.draw(
            [
                Curve(joined, heights, Stroke(Ink.MUTED, 1, opacity=0.35)),
                Markers(joined, heights, Ink.MUTED, 3, True, "One split"),
                Markers(score.rmse, places, Ink.BEST, 6, legend="All held-out rows"),
            ],
            f"Held-out RMSE: {told}.",
        )

    def _list_models(self, models: tuple[tuple[str, Specification], ...]) -> None:
        if models == self._listed:
            return
        self._listed, old = models, self._cards
        self._cards = box(column(*(self._card(*each) for each in models), spacing=8))
        self._list.replaceWidget(old, self._cards)
        self._cards.show()
        old.hide()
        old.deleteLater()

    def _card(self, name: str, model: Specification) -> QWidget:
        acts: dict[str, Callable[[], None]] = {"Edit": partial(self._edit, model)}
        acts |= {"Keep": self.keep} if name == CURRENT else {"Remove": partial(self._remove, model)}
        buttons = [button(text, act, "quiet") for text, act in acts.items()]
        for made in buttons:
            made.setAccessibleName(f"{made.text()} {name}")
        heading = row(label(name, "title", wrap=False), None, *buttons)
        return box(column(heading, label(comparisons.brief_model(model)), spacing=0))

    def _edit(self, model: Specification) -> None:
        if model != self.specification:
            self.specify("Go back to a kept model", model)
        self.document.show_view(Workspace.MODEL, "fit")

    def _remove(self, model: Specification) -> None:
        kept = tuple(each for each in self.choices.kept if each != model)
        self.choose("Remove a kept model", replace(self.choices, kept=kept))

    def _share_rows(self, shared: bool) -> None:
        self.choose("Change the rows compared", replace(self.choices, shared_rows=shared))

    def _hold_out(self, holdout: Holdout) -> None:
        self.choose("Change the held-out rows", replace(self.choices, holdout=holdout))

    def fit(self) -> Fit | None:
        entries = self._comparison.result.entries if self._comparison.result else []
        return next((e.fit for e in entries if e.fit.specification == self.specification), None)
