"""A class's pictures as a page, drawn off screen for the window and the command line alike."""

from collections.abc import Iterator

from PySide6.QtCore import Qt

from model.errors import PlumblineError
from model.labs.class_lines import ground_of, steps_with_lines
from model.labs.grading import Gradebook
from model.loss_map import Contours
from ui.qt.document import Document
from ui.qt.labs.class_plots import ClassPlots
from ui.qt.plots.pictures import picture_bytes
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
    plots = ClassPlots(document)
    plots.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plots.resize(*SIZE)
    plots.show()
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
        plots.hide()
        plots.deleteLater()
        document.worker.shut_down()
    return blocks


def _pictures(plots: ClassPlots) -> Iterator[Picture]:
    for plot in (plots.scatter, plots.map):
        words = (plot.accessibleName(), plot.accessibleDescription())
        yield Picture(picture_bytes(plot, "png"), plot.width(), plot.height(), *words, half=True)
