"""Cells and rows that look like one thing and are another, each beside its innocent twin."""

from datetime import datetime, timedelta

import pytest

from model.errors import PlumblineError
from model.table import Kind
from ui.files.reading import typed_column

X, Y = [1, 2, 3, 6], [2.5, 4.5, 3.5, 9.5]


def rows(line):
    return "".join(line.format(x=x, y=y) + "\n" for x, y in zip(X, Y, strict=True))


def days(*parts):
    return (datetime(*parts) - datetime(1970, 1, 1)) / timedelta(1)


NAMED = rows("p{x},{x},{y}")


@pytest.mark.parametrize(
    "text",
    [
        *(f"n,x,y\n{NAMED}{word},3,5\n" for word in ("Durchschnitt", "Media", "Ø", "Ave.")),
        f"n,x,y\n{NAMED}Minimum,1,2.5\nMaximum,6,9.5\n",
        f"n,x,y\n{NAMED}Max,6,9.5\nMin,1,2.5\nMean,3,5\n",
        f"n,x,y\n    Points Possible,10,20\n{NAMED}",
        f"n,x,y\n{NAMED}\nTable 2\nregion,2020,2021\nN,100,3\nS,200,5\n",
        "x,y\n(1),(2)\n" + rows("{x},{y}"),
        "year,x,y\n1,2,3\n" + rows("200{x},{x},{y}"),
        "year,x,y\n,'000,000\n" + rows("200{x},{x},{y}"),
    ],
)
def test_rows_about_the_data_are_left_out_and_named(read, text):
    found = read(text)
    assert (found.cells["x"], found.cells["y"]) == (X, Y)
    assert "Left out line" in found.said


@pytest.mark.parametrize(
    "text",
    [
        f"n,x,y\n{NAMED}Media,5,1\n",
        f"n,x,y\n{NAMED}Max,6,9.5\n",
        f"n,x,y\nBond,000,000\n{NAMED}",
        "n,x,y\n1,2,3\n" + rows("1{x},{x},{y}"),
        "n,x,y\na,1990,1992\nb,1991,1995\n\nc,2001,2002\nd,2003,2007\ne,2004,2005\n",
    ],
)
def test_rows_that_only_look_so_stay(read, text):
    assert len(read(text).table) == 5


@pytest.mark.parametrize(
    "text",
    [
        "n\t\tx\ty\tz\nAl\t\t1\t2.5\t0\nBartholomew\t2\t4.5\t0\nCy\t\t3\t3.5\t0\nDi\t\t6\t9.5\t0\n",
        "n\tgap\tx\ty\n" + rows("a\t\t{x}\t{y}"),
        '"x","y","z"\n' + rows('"{x}",{x},{y},7'),
    ],
)
def test_cells_land_under_their_names(read, text):
    cells = read(text).cells
    assert (cells["x"], cells["y"]) == (X, Y)


@pytest.mark.parametrize(
    "text",
    ["x,y\n1,2,5\n2,4,5\n3,3,5\n", "time y\n" + rows("2024-01-0{x} 10:00 {y}")],
)
def test_half_a_value_is_not_taken_for_row_names(read, text):
    with pytest.raises(PlumblineError, match="2 names, but line 2 has 3 cells"):
        read(text)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["12,-", "13,50", "19,--", "4,75-"], [12, 13.5, 19, -4.75]),
        (["Fr. 12.-", "1'500.–", "13.50"], [12, 1500, 13.5]),
        (["1 200 Ft", "900円", "NZD 3.50"], [1200, 900, 3.5]),
        (["2.1", "3.9 # redo", "4 r"], [2.1, 3.9, 4]),
        (["2.1 kΩ", "3.9kΩ", "6.2 kΩ", "7.8"], [2.1, 3.9, 6.2, 7.8]),
        (["1:23.4", "0:59,25"], [83.4 / 86_400, 59.25 / 86_400]),
        (["2024年3月1日", "2024. 03. 02."], [days(2024, 3, 1), days(2024, 3, 2)]),
        (["01MAR2024:14:30:00"], [days(2024, 3, 1, 14, 30)]),
        (
            ["3/14/55", "1/30/72", "5/2/01"],
            [days(1955, 3, 14), days(1972, 1, 30), days(2001, 5, 2)],
        ),
        (["3/14/70", "1/30/24"], [days(1970, 3, 14), days(2024, 1, 30)]),
        (["3/14/25", "1/30/55"], [days(2025, 3, 14), days(2055, 1, 30)]),
    ],
)
def test_spellings(cells, expected):
    assert typed_column("v", cells).values.tolist() == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(
    ("name", "cells", "second"),
    [
        ("month", ["202012", "202101"], (2021, 1, 1)),
        ("Period", ["2020.1", "2021.01"], (2021, 1, 1)),
        ("Datum", ["12.2020", "01.2021"], (2021, 1, 1)),
        ("day", ["20201231", "20210101"], (2021, 1, 1)),
        ("MESS_DATUM", ["2020123123", "2021010106"], (2021, 1, 1, 6)),
        ("TIMESTAMP_START", ["202012312330", "202101010630"], (2021, 1, 1, 6, 30)),
    ],
)
def test_digits_under_a_name_of_time_are_dates(name, cells, second):
    column = typed_column(name, cells)
    assert column.values[1] == pytest.approx(days(*second), rel=1e-13)
    assert column.kind is Kind.DATE
    assert column.notes


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("period", ["1.2003", "1.2011"]),
        ("timestamp", ["1701010100", "1701010110"]),
        ("time", ["200101", "200102"]),
        ("month", ["1", "12"]),
        ("date", ["2020", "2021"]),
        ("date", ["2020.04", "2020.125"]),
        ("price", ["202012", "202101"]),
        ("time", ["", "inf"]),
    ],
)
def test_other_digits_stay_numbers(name, cells):
    assert typed_column(name, cells).kind is Kind.CONTINUOUS


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (["12", "9999", "17"], "stands for a missing"),
        (["2", "-9", "4"], "stands for a missing"),
        (["80", "99", "17"], ""),
        (["22:00", "23:00", "00:00", "01:00"], "past midnight"),
        (["22:00", "09:00", "13:00", "11:00"], "counted in days"),
        (["24-01-13", "24-01-14"], "“24-01-13” was read as 2013-01-24"),
        (["1.200", "950"], "“1.200” was read as 1.2"),
        (["$1.299", "$1.349"], ""),
    ],
)
def test_doubts_are_said(cells, note):
    notes = typed_column("v", cells).notes
    assert note in notes[0] if note else not notes


@pytest.mark.parametrize("cells", [("1.200", "950"), ("1.200 €", "2.950 €")])
def test_a_point_that_may_group_is_not_guessed_between_tabs(read, cells):
    text = "x\ty\n1\t{}\n2\t{}\n".format(*cells)
    assert "could be 1.2 or 1200" in read(text).table["y"].refusal
    assert read(text, decimal=",").cells["y"][0] == 1200
