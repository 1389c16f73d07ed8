"""The least-squares line's figures."""

from collections.abc import Callable
from weakref import WeakSet

from PySide6.QtWidgets import QWidget

from model.analysis import Hidden
from model.lines.line import Line
from model.lines.study import Study
from model.regression.results import glance
from ui.qt.controls import button, column, label, row, rule
from ui.qt.document import Document
from ui.qt.panels.readout import Figure, Heading, LiveText, Meter
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.layer import BEST
from ui.qt.theme import Ink
from ui.text.lines import above_minimum, line_equation, live
from ui.text.numbers import number
from ui.text.sentences import coefficient_sentences
from ui.text.tables import coefficient_grid


class BestPanel(QWidget):
    def __init__(
        self, document: Document, snap: Callable[[], None], hide: Callable[[], None]
    ) -> None:
        super().__init__()
        self.document = document
        self._shown: WeakSet[Study] = WeakSet()
        self.caption = ""
        self.equation = label(role="title")
        self.equation.setObjectName("Best fit equation")
        self.mse = Meter("MSE (÷ n)", Ink.BEST, "title", "Best fit")
        self.gap = LiveText("Distance from the minimum")
        self.table = ResultTable(document, "Coefficients", turned=True)
        self.r, self.r_squared = Figure("r"), Figure("R²")
        self.sigma = Figure("Residual standard error (÷ df)")
        self.sentences = label()
        self.setLayout(
            column(
                rule(),
                Heading("Best fit: least squares", BEST, button("Hide", hide, "quiet")),
                self.equation,
                self.mse,
                self.gap,
                button("Snap to best fit", snap),
                self.table,
                row(self.r, self.r_squared, spacing=24),
                self.sigma,
                self.sentences,
                spacing=4,
            )
        )

    def present(self, study: Study, yours: Line, full: float) -> None:
        bowl = study.bowl
        self.gap.setText(above_minimum("MSE", bowl.mse(yours), bowl.least_mse))
        self.sentences.setVisible(Hidden.SENTENCES not in self.document.hidden)
        if study in self._shown:
            return
        self._shown, summary = WeakSet([study]), glance(study.fit)
        self.equation.setText(line_equation(study, bowl.best, pad=False))
        self.mse.show_value(live(bowl.least_mse), bowl.least_mse, full)
        self.caption = f"{self.equation.text()}, MSE {live(bowl.least_mse)}"
        self.table.show_grid(coefficient_grid(study.fit))
        self.r.value.setText(number(bowl.correlation))
        self.r_squared.value.setText(number(summary["r.squared"]))
        self.sigma.value.setText(number(summary["sigma"]))
        sentences = [sentence for _, sentence in coefficient_sentences(study.fit)]
        self.sentences.setText("\n".join(sentences[::-1]))
