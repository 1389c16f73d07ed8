"""A grid in the forms that other programs paste. Whatever a cell says, it stays text."""

import html
import re
from collections.abc import Callable

from ui.text.grid import Grid
from ui.text.numbers import MINUS

_NUMBER = re.compile(r"[-+]?(\d[\d,]*\.?\d*|\.\d+)([eE][-+]?\d+)?%?", re.ASCII)
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$!#@^]|(?<=\w):(?=//)|(?<=www)\.")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    # Braces keep [ and * from becoming an option of the \\ before them.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {'"': r"\texttt{\char34}", "'": r"\textquotesingle{}", "“": "``", "”": "''", "–": "--"}
    | {
        MINUS: "$-$",
        "²": "$^2$",
        "³": "$^3$",
        "√": r"$\surd$",
        "ŷ": r"$\hat{y}$",
        "ȳ": r"$\bar{y}$",
    }
    | {
        symbol: f"$\\{name}$"
        for symbol, name in zip(
            "×÷±≤≥≠≈∞·→αβεμρσχΔΣ",
            "times div pm leq geq neq approx infty cdot rightarrow "  # noqa: SIM905
            "alpha beta varepsilon mu rho sigma chi Delta Sigma".split(),
            strict=True,
        )
    }
)


def spreadsheet_text(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _one_line(cell: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]+", " ", cell)


def _for_pasting(cell: str) -> str:
    """Spreadsheets take only a hyphen as a minus sign."""
    plain = cell.replace(MINUS, "-")
    return plain if _NUMBER.fullmatch(plain) else _one_line(cell)


def html_table(grid: Grid, cell: Callable[[str, str, bool], str], attributes: str = "") -> str:
    """`cell` makes an element from its tag, its text and whether its column holds words."""

    def line(cells: tuple[str, ...], tag: str) -> str:
        made = (cell(tag, text, index < grid.label_columns) for index, text in enumerate(cells))
        return f"<tr>{''.join(made)}</tr>\n"

    body = "".join(line(cells, "td") for cells in grid.rows)
    head = line(grid.header, "th")
    return f"<table{attributes}>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>"


def _pasted_cell(tag: str, text: str, words: bool) -> str:
    text = _for_pasting(text)
    style = f"text-align:{'left' if words else 'right'};padding:2px 8px"
    style += ";border-bottom:1px solid #000" * (tag == "th")
    if not _NUMBER.fullmatch(text):
        style += r";mso-number-format:'\@'"  # Or Excel would turn the level 1-2 into a date.
    if spreadsheet_text(text) != text:
        text = f"\u200b{text}"  # An apostrophe would show in a word processor.
    return f'<{tag} style="{style}">{html.escape(text)}</{tag}>'


def as_html(grid: Grid) -> str:
    """In ASCII, since programs disagree on the encoding of the clipboard's HTML."""
    table = html_table(grid, _pasted_cell, ' style="border-collapse:collapse"')
    return table.encode("ascii", "xmlcharrefreplace").decode()


def as_tab_separated(grid: Grid) -> str:
    def field(cell: str) -> str:
        text = spreadsheet_text(_for_pasting(cell))
        return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text

    return "".join("\t".join(map(field, cells)) + "\n" for cells in (grid.header, *grid.rows))


def _aligned(grid: Grid, escape: Callable[[str], str]) -> list[list[str]]:
    lines = [[escape(_one_line(cell)) for cell in cells] for cells in (grid.header, *grid.rows)]
    widths = [max(3, *map(len, cells)) for cells in zip(*lines, strict=True)]
    return [
        [
            cell.ljust(width) if index < grid.label_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(cells, widths, strict=True))
        ]
        for cells in lines
    ]


def as_markdown(grid: Grid) -> str:
    header, *rows = _aligned(grid, lambda cell: _MARKDOWN.sub(r"\\\g<0>", cell))
    dashes = ["-" * (len(cell) - 1) for cell in header]
    rule = [f":{each}" if at < grid.label_columns else f"{each}:" for at, each in enumerate(dashes)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (header, rule, *rows))


def as_latex(grid: Grid) -> str:
    """A tabular that needs no package."""
    lines = _aligned(grid, lambda cell: re.sub("-(?=-)", "-\0", cell).translate(_LATEX | {0: "{}"}))
    header, *rows = (" & ".join(cells) + r" \\" for cells in lines)
    columns = "".join("lr"[index >= grid.label_columns] for index in range(len(grid.header)))
    begin = rf"\begin{{tabular}}{{{columns}}}"
    return "\n".join([begin, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", ""])
