"""A cell's correction, from the text that was typed into it."""

from model.analysis import Analysis
from model.preparing.step_editing import Cell, source_name, with_corrections
from model.table import Table
from ui.text.numbers import typed_value

MISSING_WORDS = ("", "NA")


def corrected(analysis: Analysis, source: Table, name: str, row_number: int, text: str) -> Analysis:
    """`name` is as the prepared table has it. The text is read as the source's column is."""
    column, text = source.usable(source_name(analysis.steps, name)), text.strip()
    value: Cell
    if text in MISSING_WORDS and text not in (column.levels or ()):
        value = None
    else:
        value = typed_value(text, column.kind) if column.is_numeric else text
    return with_corrections(analysis, source, column.name, {row_number: value})
