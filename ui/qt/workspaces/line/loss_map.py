"""Every line is a dot on a map of the loss, and fitting is rolling downhill."""

from collections import deque
from functools import partial

from PySide6.QtCore import QTimer

from model.lines.line import Line
from model.lines.loss_map import LossMap, contours_of, descent
from model.lines.study import Study
from model.regression.loss import NO_MINIMISER
from ui.qt.controls import box, button, column, form, label, row
from ui.qt.document import Document
from ui.qt.panels.readout import Heading
from ui.qt.plots.contours import Rings, map_axes
from ui.qt.plots.handles import Knob
from ui.qt.plots.layer import YOURS, Layer, Stroke
from ui.qt.plots.marks import Curve, Markers
from ui.qt.plots.plot import Plot
from ui.qt.theme import Ink
from ui.qt.workspaces.line.base import MOVE
from ui.qt.workspaces.line.loss_view import LossView

LONGEST_TRAIL = 400
ROLL = "Roll downhill"
NOTICE = (
    "Each place on the map is a line, and each ring joins lines of equal loss. "
    "Drag the dot or the line."
)


class LossMapView(LossView):
    key, title = "map", "Loss map"
    uses_table = False
    side_width = 260

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.map = Plot(document, "Loss map")
        self.contours = self.derived("Mapping the loss", contours_of)
        self.trail: deque[tuple[float, float]] = deque(maxlen=LONGEST_TRAIL)
        self._trailed: Study | None = None
        self._path: list[Line] = []
        self.timer = QTimer(self, interval=30)
        self.timer.timeout.connect(self._roll_on)
        document.changed.connect(self.timer.stop)
        self.roll = button(ROLL, self._roll, "primary")
        self.notice = label(role="muted")
        side = column(
            form(("Loss", self.loss_choice)),
            Heading("Your line", YOURS),
            self.equation,
            self.meter,
            self.notice,
            self.roll,
            button("Clear the trail", self._clear, "quiet"),
        )
        self.results = [box(side)]
        self.arrange(row(self.plot, self.map, spacing=0), *self.results)

    def present(self, study: Study, line: Line) -> None:
        _, description = self.measure(study, line)
        self.plot.draw([*self.scatter(study, line), self.handles(line)], description)
        surface = LossMap(study, self.choices.loss, study.bowl.best)
        if study is not self._trailed:
            self._trailed = study
            self.trail.clear()
        if not self.trail or self.trail[-1] != surface.place(line):
            self.trail.append(surface.place(line))
        slopes, heights = zip(*self.trail, strict=True)

        def moved(slope: float, height: float) -> None:
            self.move_line(surface.line(slope, height))

        dot = Knob(*surface.place(line), moved, partial(self.release, MOVE), legend="Your line")
        self.map.set_axes(*map_axes(surface))
        trail = Curve(slopes, heights, Stroke(Ink.YOURS, 1))
        self.map.draw([*self._ground(study), trail, dot], f"Loss map. {description}")

    def _ground(self, study: Study) -> list[Layer]:
        loss, contours = self.choices.loss, None
        notice = "The lab keeps the rings hidden for now, since they show where the best fit is."
        if self.may_reveal:
            found = self.want(self.minimum, study, self.document.table, loss)
            contours = self.want(self.contours, study, loss, found[0]) if found else None
            error = self.minimum.error or self.contours.error
            flat = "The map is flat almost everywhere. " * (loss in NO_MINIMISER)
            notice = NOTICE if contours else f"{flat}{error or 'Mapping the loss…'}"
        self.notice.setText(notice)
        self.roll.setEnabled(bool(contours))
        if not contours:
            return []
        lowest = contours.map.place(contours.map.lowest)
        return [Rings(contours), Markers(*lowest, Ink.BEST, legend="Least loss")]

    def move_line(self, line: Line) -> None:
        self.timer.stop()
        super().move_line(line)

    def _roll(self) -> None:
        if contours := self.contours.result:
            start, before = self.yours(contours.map.study), self.document.snapshot

            def begin(path: list[Line]) -> None:
                if self.document.snapshot is before:
                    self._path = path
                    self.timer.start()

            self.document.worker.run(self, ROLL, partial(descent, contours.map, start), begin)

    def _roll_on(self) -> None:
        super().move_line(self._path.pop(0))
        if not self._path:
            self.timer.stop()
            self.release(ROLL)

    def _clear(self) -> None:
        self.trail.clear()
        self.refresh()
