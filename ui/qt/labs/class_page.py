"""A class's pictures as a page, drawn off screen for the window and the command line alike."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from model.errors import PlumblineError
from model.labs.class_lines import ground_of, steps_with_lines
from model.labs.grading import Gradebook
from model.lines.loss_map import Contours
from ui.files.marks_files import CLASS_LINES
from ui.qt.document import Document
from ui.qt.labs.class_plots import ClassPlots
from ui.qt.offscreen import ensure_application
from ui.qt.plots.pictures import picture_bytes
from ui.qt.reporting.writing import write_blocks
from ui.text.blocks import Block, Heading, Paragraph, Picture, Tone
from ui.text.labs import lab_title, step_title

SIZE = (1_000, 420)


def grounds_of(book: Gradebook) -> dict[str, Contours | str]:
    """By step key, the loss map or the reason that there is none. Slow on a large table."""
    grounds: dict[str, Contours | str] = {}
    for _, step in steps_with_lines(book):
        try:
            grounds[step.key] = ground_of(book.data, step)
        except PlumblineError as error:
            grounds[step.key] = str(error)
    return grounds


def class_blocks(book: Gradebook, grounds: dict[str, Contours | str], names: bool) -> list[Block]:
    document = Document(blocking=True)
    stage, plots = QWidget(), ClassPlots(document)
    stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plots.setParent(stage)  # A window with a layout makes the display-less platform complain.
    plots.resize(*SIZE)
    stage.show()
    blocks: list[Block] = [Heading(f"{lab_title(book.lab)}: the class's lines", 1)]
    try:
        for place, step in steps_with_lines(book):
            blocks.append(Heading(step_title(place, step)))
            if isinstance(ground := grounds[step.key], str):
                blocks.append(Paragraph(ground, Tone.PROBLEM))
            else:
                plots.show_class(book, step, ground, names=names, best=True)
                blocks += _pictures(plots)
    finally:
        stage.hide()
        stage.deleteLater()
        document.worker.shut_down()
    return blocks


def write_class_page(book: Gradebook, folder: Path, names: bool) -> None:
    """With no window."""
    application = ensure_application()
    write_blocks(class_blocks(book, grounds_of(book), names), folder / CLASS_LINES)
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _pictures(plots: ClassPlots) -> Iterator[Picture]:
    for plot in (plots.scatter, plots.map):
        words = (plot.accessibleName(), plot.accessibleDescription())
        yield Picture(picture_bytes(plot, "png"), plot.width(), plot.height(), *words, half=True)
