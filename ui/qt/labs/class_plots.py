"""The picture of a class: every student's line over the data, and as a dot on the loss map."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QWidget

from model.labs.grading import Gradebook
from model.labs.lab import LabStep
from model.lines.line import Line
from model.lines.loss_map import Contours, LossMap
from model.lines.study import FURTHEST
from ui.qt.controls import row
from ui.qt.document import Document
from ui.qt.labs.class_layers import ClassDots, ClassLines, Names, along
from ui.qt.plots.axes import Axis
from ui.qt.plots.contours import Rings, map_axes
from ui.qt.plots.layer import BEST
from ui.qt.plots.marks import Markers, StraightLine
from ui.qt.plots.pictures import copy_picture, save_picture
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.text.labs import line_text
from ui.text.losses import NAMES
from ui.text.marks import roll
from ui.text.numbers import count
from ui.text.rows import shortened

NEAREST_VIEW = 0.3
"""The least share of the whole loss map that is shown, which keeps two rings in view."""


class _ClassPlot(Plot):
    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Without "Add to report", as there is no project here."""
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction("Copy plot", lambda: copy_picture(self))
        menu.addAction("Save plot…", lambda: save_picture(self))
        menu.popup(event.globalPos())


class ClassPlots(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.scatter = _ClassPlot(document, "The class's lines")
        self.map = _ClassPlot(document, "The class on the loss map")
        self.setLayout(row(self.scatter, self.map, spacing=0))

    def show_class(
        self, book: Gradebook, step: LabStep, ground: Contours, *, names: bool, best: bool
    ) -> None:
        surface, study = ground.map, ground.map.study
        signed = [
            (shortened(name, 30), each.lines[step.key])
            for name, each in roll(book, names)
            if step.key in each.lines
        ]
        lines = [_measurable(surface, line) for _, line in signed]
        captions = [f"{name}\n{line_text(step, line)}" for name, line in signed]
        places = [surface.place(line) for line in lines]
        labels = [name for name, _ in signed] if names else []
        told = count(len(lines), "student's line", "students' lines")
        cloud = replace(study.cloud, positions=None)  # There is no table here to point into.
        self.scatter.set_axes(Axis.of(study.x, cloud.x_range), Axis.of(study.y, cloud.y_range))
        lowest = f"Least {NAMES[surface.loss]}"
        self.scatter.draw(
            [
                ClassLines(lines, captions),
                Points(cloud),
                StraightLine(surface.lowest, BEST, lowest) if best else None,
                Names(labels, partial(along, lines)),
            ],
            f"{told} over {study.y.name} against {study.x.name}.",
        )
        self.map.set_axes(*_class_axes(surface, places))
        self.map.draw(
            [
                Rings(ground),
                ClassDots(places, captions),
                Markers(*surface.place(surface.lowest), Ink.BEST, legend=lowest),
                Names(labels, lambda index, _: [places[index]], centred=False),
            ],
            f"{told}, each a dot at its slope and height, on rings of equal {NAMES[surface.loss]}.",
        )


def _measurable(surface: LossMap, line: Line) -> Line:
    """A hand-in's line may be so far out that its pixels would overflow."""
    limits = FURTHEST * surface.units
    centre = np.array(surface.place(surface.lowest))
    place = np.nan_to_num(surface.place(line), nan=np.inf, posinf=np.inf, neginf=-np.inf)
    return surface.line(*np.clip(place, centre - limits, centre + limits))


def _class_axes(surface: LossMap, places: list[tuple[float, float]]) -> tuple[Axis, ...]:
    """Close enough to tell the dots apart, without letting a few wild ones set the scale."""
    axes, lowest = map_axes(surface), np.array(surface.place(surface.lowest))
    reach = np.array([(axis.high - axis.low) / 2 for axis in axes])
    away = np.minimum(np.abs(np.array(places) - lowest) / reach, 2).max(axis=1)
    reach *= max(NEAREST_VIEW, 1.2 * np.quantile(away, 0.95, method="higher"))
    ends = zip(axes, (lowest - reach).tolist(), (lowest + reach).tolist(), strict=True)
    return tuple(replace(axis, low=low, high=high) for axis, low, high in ends)
