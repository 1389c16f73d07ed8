"""Each form is read back by another program's parser: csv, html.parser or markdown-it."""

import csv
import io
import re
from html.parser import HTMLParser

import pytest

from ui.text.grid import Grid
from ui.text.markup import as_html, as_latex, as_markdown, as_tab_separated, spreadsheet_text

AWKWARD = ("<script>", '"quoted', "a`b`", "50%_a_", "a|b", "*a*", "[a](b)", "a\\", "R&amp;D", "$é$")
GRID = Grid(("Term", "Estimate"), tuple((name, "−1,234.5") for name in AWKWARD))


def cells_of(page):
    class Cells(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag in ("table", "thead", "tbody", "tr", "th", "td")

        def handle_data(self, data):
            cells.extend(filter(None, [data.strip()]))

    cells = []
    Cells().feed(page)
    return cells


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-1+A1", "@SUM(A1)", " =1", "\t1", "-", "＝1"])
def test_a_formula_stays_text(cell):
    assert spreadsheet_text(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["-3", "+2.5", "-1,234.5", "-1e-07", "-.5", "-12%", "a=b", ""])
def test_numbers_and_words_are_left_alone(cell):
    assert spreadsheet_text(cell) == cell


def test_tab_separated():
    grid = Grid(("=h", "n"), (*GRID.rows, ("a\tb\n=c", "−2e−5")))
    rows = list(csv.reader(io.StringIO(as_tab_separated(grid)), delimiter="\t"))
    assert rows == [["'=h", "n"], *([name, "-1,234.5"] for name in AWKWARD), ["a b =c", "-2e-5"]]


def test_html():
    assert cells_of(as_html(GRID))[2:] == [cell for name in AWKWARD for cell in (name, "-1,234.5")]
    assert cells_of(as_html(Grid(("=1+1",), ()))) == ["\u200b=1+1"]
    assert as_html(GRID).isascii()


def test_markdown():
    reader = pytest.importorskip("markdown_it").MarkdownIt().enable("table")
    assert cells_of(reader.render(as_markdown(GRID)))[2:] == [c for row in GRID.rows for c in row]


def test_latex():
    grid = Grid(("R²", "p"), ((r"\input{a}_b%", "< 1e−3"), ("[a]--b & #1^~$", "`")))
    assert re.sub(" +", " ", as_latex(grid)).splitlines() == [
        r"\begin{tabular}{lr}",
        r"\hline",
        r"R$^2$ & p \\",
        r"\hline",
        r"\textbackslash{}input\{a\}\_b\% & \textless{} 1e$-$3 \\",
        r"{[}a{]}-{}-b \& \#1\textasciicircum{}\textasciitilde{}\$ & \textasciigrave{} \\",
        r"\hline",
        r"\end{tabular}",
    ]
