"""A line's equation while it is dragged."""

from model.lines.line import Line
from model.lines.study import Study
from ui.qt.panels.readout import LiveText
from ui.text.lines import line_equation, short_names

NAMES_IN_TWO_LINES = 30
"""Characters."""


class LiveEquation(LiveText):
    """Its height depends on the columns' names alone, so a drag never changes it."""

    def __init__(self, name: str = "Your equation") -> None:
        super().__init__(name, "title", lines=2)

    def show_line(self, study: Study, line: Line) -> str:
        self.set_lines(2 if len("".join(short_names(study))) <= NAMES_IN_TWO_LINES else 3)
        self.setText(text := line_equation(study, line))
        return text
