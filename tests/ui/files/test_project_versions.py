"""Every version of the format still opens. The fixtures are never rewritten."""

from pathlib import Path

import pytest

from model.lines.line import Line
from model.preparing.preparation import prepare
from model.specification import Errors
from ui.files.project_file import VERSION, read_project
from ui.text.steps import step_text

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"


def cells(column):
    return [column.cell(position) for position in range(len(column))]


def test_each_version_has_a_fixture():
    names = {path.name for path in FIXTURES.glob("version-*.plumb")}
    assert names == {f"version-{number}.plumb" for number in range(1, VERSION + 1)}


def test_version_1():
    project = read_project(FIXTURES / "version-1.plumb")
    source, analysis = project.source, project.analysis
    assert (source.name, source.reading.decided.decimal) == ("plants.csv", ",")
    assert cells(source.table["yield"]) == [2.5, 45, 6, None, 11, 90, 14, 1]
    assert cells(source.table["site"])[:3] == ["Åre", "Bø", "Cork"]
    assert source.table["sown"].cell(0) == 19_723  # R: as.numeric(as.Date("2024-01-01"))
    assert [step_text(step) for step in analysis.steps] == [
        "Correct “yield” in row 2",
        "Make “batch” ordered category",
        "Keep rows where “dose” is below 8",
        "Exclude row 6",
        "Rename “yield” to “crop”",
        "Compute “twice” as dose * 2",
        "Merge the levels of “site” as “south” and “north”",
        "Save “fit” and “resid” from crop ~ dose",
        "Not applied: Keep rows where “dose” is above 2",
    ]
    table = prepare(source.table, analysis.steps).table
    assert table.row_numbers().tolist() == [1, 2, 3, 4, 5, 7]
    assert cells(table["crop"]) == [2.5, 4.5, 6, None, 11, 14]
    # By hand: Sxy = 45.7 and Sxx = 23.2, through the means (3.6, 7.6).
    assert table["fit"].cell(0) == pytest.approx(7.6 - 2.6 * 45.7 / 23.2)
    assert (analysis.x, analysis.y, analysis.colour) == ("dose", "crop", "site")
    assert analysis.line.yours == Line(7.5, 2.25, 4.0)
    assert analysis.model.specification.errors is Errors.HC1
    assert [model.formula for model in analysis.model.kept] == ["crop ~ dose"]
    assert analysis.simulate.seed == 42
    words, finding = project.report.items
    assert (project.report.title, words.text) == ("Plants", "More dose, more crop.")
    assert finding.analysis == analysis
