"""A chart as PNG, SVG or PDF, in a file or on the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from model.errors import PlumblineError
from ui.files.atomic import atomic_write
from ui.qt.dialogs import export
from ui.qt.plots.chart import Chart

FORMATS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF document"}
SHARPNESS = 2


def image(chart: Chart) -> QImage:
    picture = QImage(chart.size() * SHARPNESS, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    _paint(chart, picture, SHARPNESS)
    return picture


def png_bytes(picture: QImage) -> bytes:
    """Slow, and safe on any thread."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    picture.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def picture_bytes(chart: Chart, suffix: str) -> bytes:
    kind = suffix.lower().lstrip(".")
    if kind not in FORMATS:
        raise PlumblineError("A plot's file name must end in .png, .svg or .pdf.")
    if kind == "png":
        return png_bytes(image(chart))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if kind == "svg":
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The tiny profile can't clip.
        drawing.setOutputDevice(buffer)
        drawing.setResolution(chart.logicalDpiX())
        drawing.setSize(chart.size())
        drawing.setViewBox(chart.rect())
        drawing.setTitle(chart.accessibleName())
        _paint(chart, drawing)
    else:
        page = QPdfWriter(buffer)
        page.setResolution(chart.logicalDpiX())
        inches = QSizeF(chart.size()) / chart.logicalDpiX()
        page.setPageSize(
            QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        page.setPageMargins(QMarginsF())
        page.setCreator("Plumbline")
        _paint(chart, page)
    return bytes(buffer.data().data())


def write_picture(picture: bytes, path: Path) -> None:
    with atomic_write(path) as stream:
        stream.write(picture)


def save_picture(chart: Chart, kind: str = "png") -> None:
    def job(path: Path) -> Callable[[], None]:
        if path.suffix.lower() == ".png":
            shot = image(chart)
            return lambda: write_picture(png_bytes(shot), path)
        return partial(write_picture, picture_bytes(chart, path.suffix), path)

    export(chart, chart.document, "plot", {kind: FORMATS[kind]} | FORMATS, job)


def copy_picture(chart: Chart) -> None:
    QGuiApplication.clipboard().setImage(image(chart))
    chart.document.notice.emit("Copied the plot.")


def _paint(chart: Chart, device: QPaintDevice, scale: float = 1) -> None:
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        chart.paint_on(painter)
