"""A grid in the forms that other programs paste."""

import html

from ui.text.grid import Grid
from ui.text.numbers import MINUS


def as_html(grid: Grid) -> str:
    def line(cells: tuple[str, ...], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return (
        "<table>" + line(grid.header, "th") + "".join(line(r, "td") for r in grid.rows) + "</table>"
    )


def as_tab_separated(grid: Grid) -> str:
    return "".join("\t".join(row).replace(MINUS, "-") + "\n" for row in (grid.header, *grid.rows))
