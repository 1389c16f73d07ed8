"""Writes a report's blocks as HTML or as a PDF. Any thread may do it."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QPointF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from model.errors import PlumblineError
from ui.files.atomic import atomic_write
from ui.files.report_page import html_page
from ui.qt.reporting.typesetting import WIDTH, Strip, on_paper, text_type, typeset
from ui.text.blocks import Block, Tone, title_of

FORMATS = {"html": "Web page", "pdf": "PDF document"}
MARGIN = 66
FINENESS = 10
"""Dots of the PDF to one of the strips' pixels, since Qt rounds some places to whole dots."""


def report_format(path: Path) -> str:
    kind = path.suffix.lower().lstrip(".")
    if kind not in (*FORMATS, "htm"):
        raise PlumblineError("A report's file name must end in .html or .pdf.")
    return kind


def write_blocks(blocks: list[Block], path: Path) -> None:
    """The file's ending picks the format."""
    is_pdf = report_format(path) == "pdf"
    content = pdf_bytes(blocks) if is_pdf else html_page(blocks).encode(errors="replace")
    with atomic_write(path) as stream:
        stream.write(content)


def paginate(strips: list[Strip], height: float) -> list[list[Strip]]:
    runs: list[list[Strip]] = [[]]
    for strip in strips:
        runs[-1].append(strip)
        if not strip.keep:
            runs.append([])
    pages: list[list[Strip]] = [[]]
    room = height
    for run in runs:
        needed = sum(strip.height for strip in run)
        for index, strip in enumerate(run):
            moves_whole = not index and room < needed <= height
            if moves_whole or (strip.marks and strip.height > room and pages[-1]):
                pages.append([strip.header] if strip.header else [])
                room = height - sum(each.height for each in pages[-1])
            if strip.marks or pages[-1]:
                pages[-1].append(strip)
                room -= strip.height
    return [page for page in pages if page] or [[]]


def pdf_bytes(blocks: list[Block]) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(
        QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    )
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96 * FINENESS)
    writer.setTitle(title_of(blocks))
    writer.setCreator("Plumbline")
    width, height = writer.width() / FINENESS, writer.height() / FINENESS - 2 * MARGIN
    pages, small = paginate(typeset(blocks), height), text_type(Tone.NOTE)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(FINENESS, FINENESS)
        painter.translate((width - WIDTH) / 2, MARGIN)
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            top = 0.0
            for strip in page:
                strip.paint(painter, top)
                top += strip.height
            footer = f"{number} of {len(pages)}"
            left = (WIDTH - small.metrics.horizontalAdvance(footer)) / 2
            painter.setFont(small.font)
            painter.setPen(on_paper(small.ink))
            painter.drawText(QPointF(left, height + MARGIN / 2), footer)
    return bytes(buffer.data().data())
