"""The picture of a class: every student's line over the data, and as a dot on the loss map."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QContextMenuEvent, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from model.labs.grading import Gradebook
from model.labs.lab import LabStep
from model.line import Line
from model.loss_map import Contours, LossMap
from model.study import FURTHEST
from ui.qt.controls import row
from ui.qt.document import Document
from ui.qt.plots.axes import Axis
from ui.qt.plots.contours import Rings, map_axes
from ui.qt.plots.layer import BEST, Canvas, Key, Layer, Stroke
from ui.qt.plots.marks import Markers, StraightLine, Words
from ui.qt.plots.pictures import copy_picture, save_picture
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.text.labs import line_text
from ui.text.losses import NAMES
from ui.text.marks import roll
from ui.text.numbers import count
from ui.text.rows import shortened

MOST_LABELS = 40
REACH = 6
LEGEND = "A student's line"


@dataclass
class _Lines(Layer):
    lines: list[Line]
    captions: list[str]

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        many = len(self.lines)
        stroke = Stroke(Ink.YOURS, 2 if many <= MOST_LABELS else 1, opacity=max(0.2, many**-0.2))
        for line in self.lines:
            StraightLine(line, stroke).draw(painter, canvas)

    def keys(self) -> list[Key]:
        return [Key(LEGEND, Stroke(Ink.YOURS))]

    def note(self, canvas: Canvas) -> str:
        outside = sum(canvas.frame.span(line) is None for line in self.lines)
        return f"{count(outside, 'line')} out of view" * bool(outside)

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        x, _ = canvas.frame.data(point.x(), point.y())
        gaps = [abs(canvas.frame.down(line.at(x)) - point.y()) for line in self.lines]
        return _nearest(gaps, self.captions)


@dataclass
class _Dots(Layer):
    places: list[tuple[float, float]]
    captions: list[str]

    def _inside(self, canvas: Canvas) -> list[tuple[float, float]]:
        frame = canvas.frame
        return [
            (x, y)
            for x, y in self.places
            if frame.left <= x <= frame.right and frame.bottom <= y <= frame.top
        ]

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        if inside := self._inside(canvas):
            slopes, heights = zip(*inside, strict=True)
            Markers(slopes, heights, Ink.YOURS, 4, hollow=True).draw(painter, canvas)

    def note(self, canvas: Canvas) -> str:
        outside = len(self.places) - len(self._inside(canvas))
        return f"{count(outside, 'line')} off the map" * bool(outside)

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        pixels = (QPointF(*canvas.frame.pixels(*place)) for place in self.places)
        return _nearest([(at - point).manhattanLength() for at in pixels], self.captions)


def _nearest(gaps: list[float], captions: list[str]) -> str:
    return captions[int(np.argmin(gaps))] if gaps and min(gaps) <= REACH else ""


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
        labelled = [name for name, _ in signed] if names and len(lines) <= MOST_LABELS else []
        told = count(len(lines), "student's line", "students' lines")
        cloud = replace(study.cloud, positions=None)  # There is no table here to point into.
        self.scatter.set_axes(Axis.of(study.x, cloud.x_range), Axis.of(study.y, cloud.y_range))
        ends = []
        for place, (name, line) in enumerate(zip(labelled, lines, strict=False)):
            if span := self.scatter.frame.span(line, margin=12):
                at = span[1] - (span[1] - span[0]) * (place % 5) / 5  # Staggered, to overlap less.
                ends.append(Words(at, line.at(at), name, centred=True))
        lowest = f"Least {NAMES[surface.loss]}"
        self.scatter.draw(
            [
                Points(cloud),
                _Lines(lines, captions),
                StraightLine(surface.lowest, BEST, lowest) if best else None,
                *ends,
            ],
            f"{told} over {study.y.name} against {study.x.name}.",
        )
        self.map.set_axes(*map_axes(surface))
        self.map.draw(
            [
                Rings(ground),
                _Dots(places, captions),
                Markers(*surface.place(surface.lowest), Ink.BEST, legend=lowest),
                *(Words(*place, name) for name, place in zip(labelled, places, strict=False)),
            ],
            f"{told}, each a dot at its slope and height, on rings of equal {NAMES[surface.loss]}.",
        )


def _measurable(surface: LossMap, line: Line) -> Line:
    """A hand-in's line may be so far out that its pixels would overflow."""
    limits = FURTHEST * surface.units
    centre = np.array(surface.place(surface.lowest))
    place = np.nan_to_num(surface.place(line), nan=np.inf, posinf=np.inf, neginf=-np.inf)
    return surface.line(*np.clip(place, centre - limits, centre + limits))
