"""Residual, square, average, root: the RMSE worked out with this data's numbers."""

import numpy as np

from model.arrays import Integers, Mask
from model.lines.line import Line
from model.lines.study import Study
from ui.qt.controls import box, column, label, rule
from ui.qt.document import Document
from ui.qt.panels.readout import Heading, LiveText
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.layer import BEST, YOURS
from ui.qt.plots.marks import Markers, StraightLine
from ui.qt.theme import Ink
from ui.qt.workspaces.line.base import LineView
from ui.qt.workspaces.line.equation import LiveEquation
from ui.text.lines import live
from ui.text.losses import work_grid
from ui.text.numbers import number

WORKED_ROWS = 4


class ShowTheWork(LineView):
    key, title = "work", "Show the work"
    uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.table = ResultTable(document, "The work")
        self.equation = LiveEquation()
        self.average, self.root = LiveText("Average", "title", 2), LiveText("Root", "title", 2)
        self.slope = label(role="title")
        self.best = box(
            column(
                Heading("The best slope", BEST),
                label("The correlation, in y's standard deviations for each of x's."),
                self.slope,
            )
        )
        side = column(
            Heading("Your line", YOURS),
            self.equation,
            label("1. Residual: each y minus the line's fitted value."),
            label("2. Square each one, so that misses above and below don't cancel."),
            label("3. Average the squares."),
            self.average,
            label("4. Root, to get back to y's own units."),
            self.root,
            label("The table works the ringed points. Select others to see theirs.", "muted"),
            rule(),
            self.reveal,
            self.best,
        )
        self.results = [box(side)]
        self.arrange(column(self.plot, self.table, spacing=0), *self.results)
        self._worked: tuple[Study, Mask | None, Integers] | None = None
        document.selected.connect(self._follow)

    def _positions(self, study: Study) -> Integers:
        selection, used = self.document.selection, study.fit.positions
        if not self._worked or self._worked[0] is not study or self._worked[1] is not selection:
            chosen = used[:0] if selection is None else used[selection[used]]
            self._worked = (
                study,
                selection,
                np.array((chosen if len(chosen) else used)[:WORKED_ROWS]),
            )
        return self._worked[2]

    def present(self, study: Study, line: Line) -> None:
        bowl, positions = study.bowl, self._positions(study)
        mse, rmse = live(bowl.mse(line)), live(bowl.rmse(line))
        equation = self.equation.show_line(study, line)
        self.table.show_grid(work_grid(study, self.document.table, line, positions))
        self.average.setText(f"MSE = {live(bowl.sse(line))} ÷ {bowl.rows:,}\n= {mse}")
        self.root.setText(f"RMSE = √{mse}\n= {rmse}")
        self.best.setVisible(self.shows_best)
        self.slope.setText(
            f"r × SD of y ÷ SD of x\n= {number(bowl.correlation)} × {number(bowl.y_sd)} ÷ "
            f"{number(bowl.x_sd)}\n= {number(bowl.best.slope)}"
        )
        x, y = study.x.take(positions).values, study.y.take(positions).values
        self.plot.draw(
            [
                *self.scatter(study, line),
                Markers(x, y, Ink.TEXT, radius=8, hollow=True),
                self.handles(line),
                StraightLine(bowl.best, BEST, "Best fit") if self.shows_best else None,
            ],
            f"Your line is {equation}, with RMSE {rmse}.",
        )
