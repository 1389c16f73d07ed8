"""Draws a report's item by building its view where nobody sees it."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication, QWidget

from model.analysis import Analysis, Hidden, Workspace
from model.errors import PlumblineError
from model.preparing.preparation import Prepared, carry_over
from model.report import Exhibit, Finding
from ui.files.project import Project
from ui.files.source import Source
from ui.qt.controls import Fold, box, row
from ui.qt.document import Document, Snapshot
from ui.qt.plots.pictures import image, png_bytes
from ui.qt.plots.plot import Plot
from ui.qt.theme import theme
from ui.qt.view import View
from ui.qt.workspaces import view_type
from ui.text.blocks import Picture
from ui.text.comparisons import describe_model
from ui.text.findings import Findings
from ui.text.report import Drawn, own_title

Result = TypeVar("Result")
Slowly = Generator[None, None, Result]
"""Yields whenever the window should have its turn."""
STAGE, WHOLE, HALF = QSize(1_160, 640), QSize(720, 430), QSize(400, 320)


class Studio:
    """Keeps its view for as long as the items share an analysis. Close it after use."""

    def __init__(self, source: Source, hidden: frozenset[Hidden], *, blocking: bool) -> None:
        self.source, self.hidden = source, hidden
        self._document, self._findings = Document(blocking=blocking), Findings(hidden)
        self._staged: tuple[Analysis, QWidget, View] | None = None

    def close(self) -> None:
        self._clear()
        self._document.shut_down()
        self._document.start()

    def draw(self, item: Exhibit | Finding) -> Slowly[Drawn]:
        try:
            prepared = yield from self._prepare(item.analysis)
            if isinstance(item, Finding):
                drawn = yield from self._await(partial(self._findings.draw, item, prepared.table))
            else:
                drawn = yield from self._exhibit(item, prepared)
        except PlumblineError as error:
            return Drawn((), problem=str(error))
        return drawn if drawn.notes is None else replace(drawn, notes=prepared.notes + drawn.notes)

    def plot(self, item: Exhibit) -> Slowly[Plot]:
        prepared = yield from self._prepare(item.analysis)
        view = yield from self._stage(item, prepared)
        return _named(view.plots(), item, view)

    def _prepare(self, analysis: Analysis) -> Slowly[Prepared]:
        """The source may have changed since the item was added."""
        return (yield from self._await(partial(carry_over, self.source.table, analysis.steps)))[1]

    def _await(self, work: Callable[[], Result]) -> Slowly[Result]:
        results: list[Result] = []
        errors: list[PlumblineError] = []
        self._document.worker.run(self, "", work, results.append, errors.append, grace=0)
        yield from self._settle()
        if errors:
            raise errors[0]
        return results[0]

    def _settle(self) -> Slowly[None]:
        yield
        while self._document.worker.jobs:
            yield

    def _clear(self) -> None:
        if self._staged:
            self._staged[2].retire()
            self._staged[1].hide()
            self._staged[1].deleteLater()
            self._staged = None

    def _stage(self, item: Exhibit, prepared: Prepared) -> Slowly[View]:
        analysis, document = item.analysis, self._document
        if analysis.workspace is Workspace.REPORT:
            raise PlumblineError("A report can't hold itself.")
        if not self._staged or self._staged[0] != analysis:
            self._clear()
            kind = view_type(analysis.workspace, analysis.view)
            names = [analysis.x, analysis.y] * kind.uses_pair + [analysis.colour] * kind.uses_colour
            for name in filter(None, names):
                prepared.table.usable(name)
            document.start(Snapshot(Project(self.source, analysis), prepared))
            document.hide(self.hidden)
            document.show_usage(None)
            yield
            view = kind(document)
            # The window has no layout, since the offscreen platform complains of size limits.
            stage, content = QWidget(), box(row(view, view.side))
            content.setParent(stage)
            self._staged = analysis, stage, view
            stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            stage.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            view.side.setFixedWidth(round(view.side_width * theme.scale))
            content.resize(STAGE * theme.scale)
            yield
            stage.show()
            yield from self._settle()
        _, stage, view = self._staged
        if item.name not in exhibit_names(view):
            for fold in stage.findChildren(Fold):
                fold.set_open(True)
            view.refresh()
            yield from self._settle()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return view

    def _exhibit(self, item: Exhibit, prepared: Prepared) -> Slowly[Drawn]:
        view = yield from self._stage(item, prepared)
        if item.is_plot:
            drawn = yield from self._picture(_named(view.plots(), item, view), item)
        else:
            grid = _named(view.tables(), item, view).grid
            drawn = Drawn((replace(grid, title=grid.title or item.name),))
        one_model = view.key != "compare"  # Its tables name each model, and count its rows.
        if usage := self._document.usage:
            drawn = replace(drawn, rows=usage.rows if one_model else None, notes=usage.notes)
        if item.analysis.workspace is Workspace.MODEL and one_model and (fit := view.fit()):
            drawn = replace(drawn, formula=describe_model(fit.specification))
        return drawn

    def _picture(self, plot: Plot, item: Exhibit) -> Slowly[Drawn]:
        description, size = plot.accessibleDescription(), HALF if item.half else WHOLE
        with posed(plot, item):
            plot.viewport().repaint()  # The worker counts a large cloud, for the picture to use.
            yield from self._settle()
            labels, shot = (plot.x_axis.title, plot.y_axis.title), image(plot)
        title = own_title(item.name, *labels)
        png = yield from self._await(partial(png_bytes, shot))
        picture = Picture(png, size.width(), size.height(), title, description, half=item.half)
        return Drawn((picture,), labels=labels)


@contextmanager
def posed(plot: Plot, item: Exhibit) -> Generator[None, None, None]:
    """Gives a plot the item's size, labels and zoom. Its layout would undo the size later."""
    limits = plot.minimumSize(), plot.maximumSize()
    aligned, plot.aligned = plot.aligned, [plot]
    if not plot.x_axis.ticked:  # It borrowed the axis of the plot above.
        plot.set_axes(aligned[0].x_axis, plot.y_axis)
    plot.titles = (item.x_label.strip(), item.y_label.strip())
    plot.setFixedSize((HALF if item.half else WHOLE) * theme.scale)
    if len(item.zoom) == 4 and all(abs(edge) < 1e300 for edge in item.zoom):  # No span overflows.
        plot.box.setRange(xRange=item.zoom[:2], yRange=item.zoom[2:], padding=0)
    try:
        yield
    finally:
        plot.reset_zoom()
        plot.aligned = aligned
        plot.setMinimumSize(limits[0])
        plot.setMaximumSize(limits[1])


def exhibit_names(view: View) -> list[str]:
    shown: list[QWidget] = [*view.plots(), *view.tables()]
    return [widget.objectName() for widget in shown]


Shown = TypeVar("Shown", bound=QWidget)


def _named(widgets: list[Shown], item: Exhibit, view: View) -> Shown:
    for widget in widgets:
        if widget.objectName() == item.name:
            return widget
    if view.message.isVisible():
        raise PlumblineError(view.message.text())
    why = "while the lab hides results" if view.document.hidden else "for these data"
    raise PlumblineError(f"Its view doesn't show it {why}.")


def finish(work: Slowly[Result]) -> Result:
    """For a blocking studio, which never has to wait."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result
