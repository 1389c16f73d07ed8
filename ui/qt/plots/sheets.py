"""Pictures of clouds, drawn once and kept, so that a drag costs the same at any size."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from model.arrays import Floats, Mask
from model.plotting.cloud import Cloud, Density, density
from model.plotting.plot_frame import Frame
from ui.qt.document import Document
from ui.qt.plots.layer import Canvas
from ui.qt.plots.shapes import draw_markers
from ui.qt.theme import Ink, theme

DRAWN_AT_ONCE = 200_000
"""Larger clouds are counted by the worker, and their last picture is stretched meanwhile."""
DRAWN_EACH_FRAME = 250
"""Up to this many markers are redrawn while they move, rather than stretched."""


@dataclass(frozen=True)
class Look:
    frame: Frame
    ink: Ink
    dark: bool
    scale: float
    pixel_ratio: float


@dataclass(frozen=True)
class Sheet:
    look: Look
    image: QImage
    density: Density | None = None

    def paint(self, painter: QPainter, frame: Frame) -> None:
        drawn = self.look.frame
        painter.save()
        if drawn != frame:
            corners = [(0.0, 0.0), (drawn.width, 0.0), (0.0, drawn.height)]
            origin, right, low = (QPointF(*frame.pixels(*drawn.data(*at))) for at in corners)
            across, down = (right - origin) / drawn.width, (low - origin) / drawn.height
            stretch = QTransform(across.x(), across.y(), down.x(), down.y(), origin.x(), origin.y())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setTransform(stretch, combine=True)
        painter.drawImage(0, 0, self.image)
        painter.restore()


class Sheets:
    """One plot's pictures."""

    def __init__(self, document: Document, repaint: Callable[[], object]) -> None:
        self.document, self._repaint = document, repaint
        self._sheets: dict[Cloud, Sheet] = {}
        self._backdrop: tuple[object, Sheet] | None = None
        self._asked: dict[Cloud, Look] = {}
        self._parts: dict[Cloud, tuple[Mask, Cloud | None]] = {}

    def keep_only(self, clouds: list[Cloud]) -> None:
        parts = [self._parts[cloud][1] for cloud in clouds if cloud in self._parts]
        for cloud in {*self._asked, *self._parts}.difference(clouds, parts):
            self._forget(cloud)

    def _forget(self, cloud: Cloud) -> None:
        self.document.worker.drop((self, cloud))
        self.document.worker.drop((self, cloud, "part"))
        self._asked.pop(cloud, None)
        self._sheets.pop(cloud, None)
        if part := self._parts.pop(cloud, (None, None))[1]:
            self._forget(part)

    def backdrop(
        self,
        painter: QPainter,
        subject: object,
        canvas: Canvas,
        draw: Callable[[QPainter, Canvas], None],
    ) -> None:
        """Paints a costly layer from a picture, kept while `subject` and the view stay the same."""
        if canvas.exporting:
            draw(painter, canvas)
            return
        look, font = _look(painter, canvas.frame, Ink.PAPER), painter.font()

        def lettered(fresh: QPainter) -> None:
            fresh.setFont(font)
            draw(fresh, canvas)

        if not self._backdrop or (self._backdrop[0], self._backdrop[1].look) != (subject, look):
            self._backdrop = subject, _painted(look, lettered)
        self._backdrop[1].paint(painter, canvas.frame)

    def sheet(self, cloud: Cloud) -> Sheet | None:
        return self._sheets.get(cloud)

    def selected(self, cloud: Cloud) -> Cloud | None:
        """The selected part of a cloud, once the worker has found it."""
        selection = self.document.selection
        if selection is None or cloud.positions is None:
            return None
        known, part = self._parts.get(cloud, (None, None))
        if known is not selection:

            def keep(found: Cloud) -> None:
                self._parts[cloud] = (selection, found)
                self._repaint()

            if part:
                self._forget(part)
            self._parts[cloud] = (selection, None)
            self.document.worker.run((self, cloud, "part"), "", lambda: cloud.part(selection), keep)
        return self._parts[cloud][1]

    def paint(
        self, painter: QPainter, cloud: Cloud, frame: Frame, ink: Ink, moving: bool, export: bool
    ) -> None:
        look = _look(painter, frame, ink)
        few = cloud.spots is not None and len(cloud.spots.first) <= DRAWN_EACH_FRAME
        if cloud.spots is not None and (export or (few and moving)):
            draw_spots(painter, cloud, frame, ink)
        elif export:
            counted = self._counted(cloud, look)
            _density_sheet(cloud, look, _palette(cloud, ink), counted).paint(painter, frame)
        else:
            if self._asked.get(cloud) != look and not (moving and cloud in self._asked):
                self._render(cloud, look)
            if sheet := self._sheets.get(cloud):
                sheet.paint(painter, frame)

    def _counted(self, cloud: Cloud, look: Look) -> Density | None:
        """The screen's counts, if they serve for this look too."""
        if not (sheet := self._sheets.get(cloud)):
            return None
        same_cells = (sheet.look.frame, sheet.look.scale) == (look.frame, look.scale)
        same_inks = cloud.groups is None or sheet.look.dark == look.dark
        return sheet.density if same_cells and same_inks else None

    def _render(self, cloud: Cloud, look: Look) -> None:
        self._asked[cloud] = look
        palette = _palette(cloud, look.ink)
        if cloud.spots is not None:
            self._sheets[cloud] = _painted(
                look, lambda on: draw_spots(on, cloud, look.frame, look.ink)
            )
        elif len(cloud) <= DRAWN_AT_ONCE:
            self._sheets[cloud] = _density_sheet(cloud, look, palette)
        else:

            def keep(sheet: Sheet) -> None:
                self._sheets[cloud] = sheet
                self._repaint()

            worker = self.document.worker
            worker.run(
                (self, cloud), "", lambda: _density_sheet(cloud, look, palette), keep, grace=0
            )


def spot_radii(cloud: Cloud, frame: Frame) -> Floats:
    """Area follows the count, until the largest would crowd the plot."""
    assert cloud.spots is not None
    counts = cloud.spots.counts
    room = min(1.0, max(0.65, min(frame.width, frame.height) / 260)) * theme.scale
    single = room * (4.4 if len(counts) <= 120 else 3.4 if len(counts) <= 600 else 2.7)
    largest = max(single * 1.5, min(frame.width, frame.height) / 24)
    unit = min(single, largest / np.sqrt(counts.max(initial=1)))
    return np.maximum(unit * np.sqrt(counts), 1.8 * theme.scale)


def draw_spots(painter: QPainter, cloud: Cloud, frame: Frame, ink: Ink) -> None:
    assert cloud.spots is not None
    first = cloud.spots.first
    across, down = frame.pixels(cloud.x[first], cloud.y[first])
    radii = spot_radii(cloud, frame)
    if ink is Ink.SELECTED:
        draw_markers(painter, across, down, radii, ink)
    elif cloud.groups is None:
        draw_markers(painter, across, down, radii, ink, 0.7 if len(first) <= 600 else 0.5)
    else:
        groups = cloud.groups[first]
        for group in np.unique(groups).tolist():
            own = groups == group
            draw_markers(painter, across[own], down[own], radii[own], group, 0.75)


def _look(painter: QPainter, frame: Frame, ink: Ink) -> Look:
    return Look(frame, ink, theme.dark, theme.scale, painter.device().devicePixelRatioF())


def _painted(look: Look, draw: Callable[[QPainter], object]) -> Sheet:
    size = (ceil(side * look.pixel_ratio) for side in (look.frame.width, look.frame.height))
    image = QImage(next(size), next(size), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(look.pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter)
    return Sheet(look, image)


def _palette(cloud: Cloud, ink: Ink) -> Floats:
    """A row of red, green and blue for each group, then one for no group."""
    inks = [ink] if cloud.groups is None else [*range(64), -1]
    colours = [theme.colour(each) for each in inks]
    return np.array([[colour.red(), colour.green(), colour.blue()] for colour in colours], float)


def _density_sheet(
    cloud: Cloud, look: Look, palette: Floats, counted: Density | None = None
) -> Sheet:
    counted = counted or density(cloud, look.frame, palette, look.scale)
    counts = counted.counts
    filled = np.flatnonzero(counts)
    depth = np.log(counts.take(filled)) / np.log(max(4, counts.max()))
    faintest = 0.8 if look.ink is Ink.SELECTED else 0.3
    inks = np.empty((len(filled), 4), np.uint8)
    inks[:, :3] = palette[0] if counted.colours is None else counted.colours.round()
    inks[:, 3] = 255 * (faintest + (1 - faintest) * depth)
    pixels = np.zeros(counts.size, np.uint32)
    pixels[filled] = inks.view(np.uint32).ravel()
    image = QImage(pixels.data, counts.shape[1], counts.shape[0], QImage.Format.Format_RGBA8888)
    return Sheet(look, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), counted)
