"""Workbooks, Stata and R files, written here by openpyxl, odfpy, pandas and R."""

import gzip
import shutil
import subprocess
import sys
from datetime import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pandas as pd
import pytest

from model.errors import PlumblineError
from model.table import Kind
from ui.files.reading import limits, read_file

ROWS = [["x", "when", "g"], [1.234, datetime(1970, 1, 3), "a"], [2, datetime(1970, 1, 4, 12), "b"]]
CELLS = {"x": [1.234, 2], "when": [2, 3.5], "g": ["a", "b"]}


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def test_the_first_sheet_with_data_is_read_and_others_can_be_chosen(read):
    more = [["z"], [5], ["#DIV/0!"], [7]]
    data = workbook(Empty=[], Cover=[["A survey"], ["Year", 2024]], Data=ROWS, More=more)
    result = read(data)
    assert result.cells == CELLS
    assert result.reading.sheets == ("Empty", "Cover", "Data", "More")
    assert read(data, sheet="more").cells == read(data, sheet="4").cells == {"z": [5, None, 7]}
    with pytest.raises(PlumblineError, match=r"no sheet named “Nope”.*“Data”"):
        read(data, sheet="Nope")
    with pytest.raises(PlumblineError, match="“Empty” is empty"):
        read(data, sheet="Empty")


def test_a_sheet_is_tidied_like_text_and_keeps_its_row_numbers(read):
    rows = [["Title"], [], ["x", "y"], [1, 1.234], ["oops", 2.345], [3, 3.456], ["Total", 7.035]]
    result = read(workbook(S=[[], [], *([None, *row] for row in rows)]))
    assert result.cells == {"x": [1, None, 3], "y": [1.234, 2.345, 3.456]}
    assert "“oops” on line 7" in result.said
    assert result.reading.decided.header_row == 5


def test_ods(read):
    stream = BytesIO()
    pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_excel(stream, engine="odf", index=False)
    assert read(stream.getvalue()).cells == CELLS


@pytest.mark.parametrize("version", [114, 118])
def test_stata_keeps_the_order_of_value_labels(read, version):
    frame, stream = pd.DataFrame(ROWS[1:], columns=ROWS[0]), BytesIO()
    frame["size"] = pd.Categorical(["small", "large"], ["small", "large"])
    frame["age"] = [30, 99]
    labels = {"age": {99: "refused"}}
    frame.to_stata(stream, write_index=False, version=version, value_labels=labels)
    result = read(stream.getvalue())
    assert result.cells == CELLS | {"size": ["small", "large"], "age": [30, 99]}
    assert result.table["size"].levels == ("small", "large")
    with pytest.raises(PlumblineError, match="cut short"):
        read(stream.getvalue()[:700])


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r_files(read, tmp_path):
    script = """
    d <- data.frame(n = c(1L, NA, 3L), ok = c(TRUE, FALSE, NA), s = c("NA", NA, "b"),
      f = factor(c("lo", "hi", "mid"), c("lo", "mid", "hi")), o = ordered(3:1, 3:1),
      day = as.Date(c("1970-01-03", NA, "1970-01-05")), at = .POSIXct(c(0, 43200, NA), "UTC"),
      row.names = c("p", "q", "r"))
    d$m <- matrix(1:6, 3)
    saveRDS(d, "d.rds"); saveRDS(1:3, "v.rds")
    t <- structure(cars, class = c("tbl_df", "tbl", "data.frame")); k <- 1
    save(k, d, t, file = "all.RData", compress = "xz")
    """
    subprocess.run(["Rscript", "-e", script], cwd=tmp_path, check=True, capture_output=True)
    result = read((tmp_path / "d.rds").read_bytes())
    assert result.cells == {
        "V1": ["p", "q", "r"],
        "n": [1, None, 3],
        "ok": ["TRUE", "FALSE", None],
        "s": ["NA", None, "b"],
        "f": ["lo", "hi", "mid"],
        "o": ["3", "2", "1"],
        "day": [2, None, 4],
        "at": [0, 0.5, None],
    }
    assert result.table["f"].levels == ("lo", "mid", "hi")
    assert (result.table["o"].kind, result.table["o"].levels) == (Kind.ORDERED, ("3", "2", "1"))
    assert "Left out “m”" in result.said
    both = (tmp_path / "all.RData").read_bytes()
    assert read(both).reading.sheets == ("d", "t")
    assert sum(read(both, sheet="t").cells["dist"]) == 2149
    with pytest.raises(PlumblineError, match="no data frame"):
        read_file(tmp_path / "v.rds")


def test_damaged_and_missing_files(read, tmp_path):
    packed = gzip.compress(b"x,y\n1,2\n3,4\n")
    assert read(packed).cells == {"x": [1, 3], "y": [2, 4]}
    for content in (packed[:-9], workbook(S=ROWS)[:-40], b"RDX3\nX\n\0\0"):
        with pytest.raises(PlumblineError, match="damaged"):
            read(content)
    with pytest.raises(PlumblineError, match="does not exist"):
        read_file(tmp_path / "nothing.csv")
    with pytest.raises(PlumblineError, match="folder"):
        read_file(tmp_path)


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("MAX_BYTES", "x\n" + "1\n" * 600, "holds more"),
        ("MAX_BYTES", gzip.compress(b"1\n" * 600), "unpacks"),
        ("MAX_ROWS", "x\n" + "1\n" * 1100, "rows"),
        ("MAX_CELLS", "x,y\n" + "1,2\n" * 600, "cells"),
        ("MAX_COLUMNS", ("1," * 1100 + "\n") * 2, "columns"),
        ("MAX_LINE_BYTES", "x\n" + "a" * 1100, "Line 2"),
        ("MAX_CELL_LENGTH", "x,y\n1,b\n2," + "a" * 1100, "line 3"),
        ("MAX_SHEET_CELLS", workbook(S=[[1], *[[]] * 50, [None] * 50 + [1]]), "row 52"),
    ],
    ids=lambda value: value[:15] if isinstance(value, str) else "",
)
def test_limits(read, monkeypatch, limit, content, cause):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(PlumblineError, match=cause):
        read(content)


def test_a_small_text_file_needs_none_of_the_slow_imports():
    script = """
import sys
from pathlib import Path
from zipfile import ZipFile
from ui.files.reading import read_file
read_file(Path("resources/samples/penguins.csv"))
print({"pandas", "rdata", "python_calamine"} & set(sys.modules))
"""
    root = Path(__file__).parents[4]
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    assert done.stdout.strip() == "set()"


def test_percent_formats_keep_the_stored_value_and_say_so(read):
    book, stream = openpyxl.Workbook(), BytesIO()
    sheet = book.create_sheet("Data")
    for row in ([None, "x", "share", "y"], [None, 1, 0.63, 5], [None, 2, 0.5, 7]):
        sheet.append(row)
    sheet["C2"].number_format, sheet["D2"].number_format = "0.0%", '0"%"'
    book.save(stream)
    result = read(stream.getvalue())
    assert result.cells["share"] == [0.63, 0.5]
    assert [one.name for one in result.table.columns if one.notes] == ["share"]
    assert "63% is 0.63" in result.said


def test_so_do_those_of_ods(read):
    plain, marked = BytesIO(), BytesIO()
    frame = pd.DataFrame({"x": [1, 2], "share": [0.63, 0.5]})
    frame.to_excel(plain, engine="odf", index=False)
    with ZipFile(plain) as source, ZipFile(marked, "w") as target:
        for name in source.namelist():
            cell = b'"float" office:value="0.63"'
            target.writestr(name, source.read(name).replace(cell, b'"percentage"' + cell[7:]))
    assert [one.name for one in read(marked.getvalue()).table.columns if one.notes] == ["share"]
