"""Move, add or remove a point and watch the best fit follow. The data stay as they are."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt

from model.analysis import Hidden
from model.choices.line import Change
from model.lines.line import Line
from model.lines.study import Study
from model.lines.what_if import applicable, refit, touched, untouched_cloud
from ui.qt.controls import box, button, column, label, row, rule
from ui.qt.document import Document
from ui.qt.panels.readout import Figure, Heading
from ui.qt.plots.axes import Axis
from ui.qt.plots.handles import REACH, Knob
from ui.qt.plots.layer import BEST, GUIDE, OTHER, Canvas, Grip, Layer, Stroke
from ui.qt.plots.marks import Curve, Markers, StraightLine
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.qt.workspaces.line.base import LineView
from ui.qt.workspaces.line.equation import LiveEquation
from ui.text.lines import line_equation, live

GHOST = Stroke(Ink.MUTED, 2.0, Qt.PenStyle.DotLine)
ROOM = 0.12
"""Of the data's range, added on each side to drag points into."""
MOST_REMOVED = 100
MOVE = "Move a point"


@dataclass
class MovablePoints(Points):
    take: Callable[[int], Grip] | None = None
    """Hears the table position of the point taken."""

    def position(self, canvas: Canvas, point: QPointF) -> int | None:
        found = self.nearest(canvas, point)
        positions = self.cloud.positions
        return int(positions[found[0]]) if found and positions is not None else None

    def grip(self, canvas: Canvas, point: QPointF) -> Grip | None:
        position = self.position(canvas, point)
        return self.take(position) if self.take and position is not None else None


class WhatIf(LineView):
    key, title = "what-if", "What if"
    uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._rest = self.derived("", untouched_cloud)
        self._points: MovablePoints | None = None
        self._changes: tuple[Change, ...] = ()
        self.plot.clicked = self._click
        self.equation, self.original = LiveEquation("What-if equation"), label()
        self.slope = Figure("Slope", "figure", "What-if")
        self.restore = button("Restore the points", partial(self._change, "Restore the points", ()))
        self.remove = button("Remove selected", self._remove_selected)
        self.moral = label("A point far out in x pulls hardest.", "muted")
        side = column(
            label(
                "Drag a point to move it. Click empty space to add one, or a point to remove it."
            ),
            Heading("Best fit now", BEST),
            self.equation,
            self.slope,
            Heading("Original", GHOST),
            self.original,
            rule(),
            self.moral,
            label("Leaving this view restores the data.", "muted"),
            row(button("Add a point", self._add), self.remove),
            self.restore,
        )
        self.results = [box(side)]
        self.arrange(self.plot, *self.results)
        document.selected.connect(self._follow)

    def present(self, study: Study, line: Line) -> None:
        self.moral.setVisible(Hidden.SENTENCES not in self.document.hidden)
        if not self.may_reveal:
            self.explain("This view shows the best fit, which the lab keeps hidden for now.")
            return
        table, cloud = self.document.table, study.cloud
        changes = self._changes = applicable(study, table, self.choices.what_if)
        gone = touched(study, table, changes)
        fitted, rest = refit(study, gone, changes), self.want(self._rest, study, gone)
        if fitted:
            self.equation.show_line(study, fitted)
        else:
            self.equation.setText("A line needs two different x values.")
        self.slope.value.setText(live(fitted.slope if fitted else float("nan")))
        self.original.setText(line_equation(study, study.bowl.best, pad=False))
        self.restore.setEnabled(bool(changes))
        self.remove.setEnabled(self.document.selection is not None)
        x, y = (
            Axis.of(each, (low - ROOM * (high - low), high + ROOM * (high - low)))
            for each, (low, high) in ((study.x, cloud.x_range), (study.y, cloud.y_range))
        )
        self.plot.set_axes(x, y)
        names = (study.x.name, study.y.name)
        self._points = MovablePoints(cloud if rest is None else rest, names, take=self._take)
        self.plot.draw(
            [
                self._points,
                Markers(cloud.x[list(gone)], cloud.y[list(gone)], Ink.MUTED, hollow=True),
                StraightLine(study.bowl.best, GHOST, "Original"),
                StraightLine(fitted, BEST, "Best fit now") if fitted else None,
                *self._moved(study, gone),
            ],
            f"The best fit with your changes: {self.equation.text()}",
        )

    def _moved(self, study: Study, gone: tuple[int, ...]) -> list[Layer]:
        layers: list[Layer] = []
        homes = iter(gone)
        for index, change in enumerate(self._changes):
            home = next(homes) if change.row_number else None
            if change.removed:
                continue
            if home is not None:
                x, y = [study.cloud.x[home], change.x], [study.cloud.y[home], change.y]
                layers.append(Curve(x, y, GUIDE))
            moved = partial(self._move, index, change.row_number)
            layers.append(Knob(change.x, change.y, moved, partial(self.release, MOVE), OTHER))
        return layers

    def _number(self, position: int) -> int:
        return int(self.document.table.row_numbers(np.array([position]))[0])

    def _take(self, position: int) -> Grip:
        moved = partial(self._move, len(self._changes), self._number(position))
        return Grip(moved, partial(self.release, MOVE))

    def _move(self, index: int, number: int, x: float, y: float) -> None:
        changes = (*self._changes[:index], Change(number, x, y), *self._changes[index + 1 :])
        self.drag(replace(self.choices, what_if=changes))

    def _change(self, label: str, changes: tuple[Change, ...]) -> None:
        self.choose(label, replace(self.choices, what_if=changes))

    def _click(self, x: float, y: float) -> None:
        canvas, changes = self.plot.canvas(), self._changes
        at = QPointF(*canvas.frame.pixels(x, y))
        for change in changes:
            place = QPointF(*canvas.frame.pixels(change.x, change.y))
            if not change.removed and QLineF(at, place).length() <= REACH:
                others = tuple(other for other in changes if other is not change)
                kept = (replace(change, removed=True),) * bool(change.row_number)
                self._change("Remove a point", others + kept)
                return
        position = self._points.position(canvas, at) if self._points else None
        if position is None:
            self._change("Add a point", (*changes, Change(0, x, y)))
        else:
            self._remove([self._number(position)])

    def _remove(self, numbers: list[int]) -> None:
        others = [change for change in self._changes if change.row_number not in numbers]
        self._change("Remove points", (*others, *(Change(each, 0, 0, True) for each in numbers)))

    def _remove_selected(self) -> None:
        selection, table = self.document.selection, self.document.table
        if selection is None:
            return
        if selection.sum() > MOST_REMOVED:
            self.document.problem.emit(
                f"What if removes up to {MOST_REMOVED} points at a time. "
                "To leave more out, exclude the rows from the Data menu."
            )
        else:
            self._remove(table.row_numbers(np.flatnonzero(selection)).tolist())

    def _add(self) -> None:
        if study := self.study.result:
            middle = study.bowl.best
            self._change("Add a point", (*self._changes, Change(0, middle.pivot, middle.height)))
            self.plot.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def fit(self) -> None:
        """The fit on show isn't the data's, so there is none to export."""
