"""Numbers, dates and text. Python's float and datetime give the expected values."""

import math
import random
from datetime import datetime, timedelta

import pytest

from model.errors import PlumblineError
from model.table import Kind, level_order
from ui.files.reading import read_text, typed_column
from ui.files.source import ReadOptions


def cells_of(column):
    return [column.cell(at) for at in range(len(column))]


def days(*parts):
    return (datetime(*parts) - datetime(1970, 1, 1)) / timedelta(days=1)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "12", "-.17", "+3.", "2E-3"], [1234.5, 12, -0.17, 3, 0.002]),
        (["1.234,5", "1.234", "0,5"], [1234.5, 1234, 0.5]),
        (["1 234,5", "1\u00a0234", "1\u202f000\u202f000"], [1234.5, 1234, 1e6]),
        (["1'234.5", "1’000"], [1234.5, 1000]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1,250", "987"], [1250, 987]),
        (["1.250", "2.500"], [1.25, 2.5]),
        ([" $1,200.50 ", " $(4.75)", "($3)", "-$2", " $-   "], [1200.5, -4.75, -3, -2, 0]),
        (["12,50 €", "R$ 3,10", "-1,00 EUR"], [12.5, 3.1, -1]),
        (["−3", "–4", "5-", "(6)"], [-3, -4, -5, -6]),
        (["63%", "7.5 %", "-1%"], [63, 7.5, -1]),
        (["'12", '="007"', "1.5D+02"], [12, 7, 150]),
        (["inf", "-Inf", "1e999", "1"], [math.inf, -math.inf, math.inf, 1]),
        (["1", "NA", "N/A", ".", "?", "***", "#DIV/0!", "-", "null", " "], [1] + [None] * 9),
        (["1", "2", "1,5", "2.5", "3.5"], [1, 2, None, 2.5, 3.5]),
        (["5 kg", "6.5 kg", "7kg", "?", ""], [5, 6.5, 7, None, None]),
        (["１２", "３.５"], [12, 3.5]),
        (["1", "5", "refused", "5", "1", "refused", "1"], [1, 5, None, 5, 1, None, 1]),
        ([], []),
    ],
)
def test_numbers(cells, numbers):
    assert cells_of(typed_column("x", cells)) == numbers


def test_plain_decimals_parse_exactly():
    rng = random.Random(1)
    cells = [
        f"{rng.uniform(-1, 1) * 10 ** rng.randint(-9, 12):.{rng.randint(0, 20)}{rng.choice('fe')}}"
        for _ in range(3000)
    ]
    assert cells_of(typed_column("x", cells)) == list(map(float, cells))


def test_the_other_columns_settle_an_unclear_decimal_mark(read):
    assert read("a;b\n1.250;0,5\n2.500;1,5\n").cells["a"] == [1250, 2500]
    assert read("a;b\n1,250;0,5\n2,500;1,5\n").cells["a"] == [1.25, 2.5]
    assert read("a\tb\n1,250\t0.5\n2,500\t1.5\n").cells["a"] == [1250, 2500]
    alone = read("a;b\n1,250;1\n2,500;2\n")
    assert alone.cells["a"] == [1.25, 2.5]
    assert "“1,250” was read as 1.25" in alone.said
    assert read("a;b\n1,250;1\n2,500;2\n", decimal=".").cells["a"] == [1250, 2500]


def test_strays_are_named_but_a_scale_is_a_category(read):
    assert "“6-7” on line 3" in read("x,y\n1,1\n6-7,2\n3,3\n").said
    assert typed_column("x", ["0", "1", "2", "3+"] * 5).levels == ("0", "1", "2", "3+")
    assert typed_column("x", ["a", "b", "7", "c", "a"]).levels == ("7", "a", "b", "c")
    assert not typed_column("x", ["5 kg", "600 g", "7 kg", "8 kg"]).is_numeric
    assert "−999" in read("x,y\n1,1\n-999,2\n3,3\n").said
    assert "mixes" in read("x,y\n10%,1\n0.2,2\n30%,3\n").said


def test_none_is_a_level_and_na_is_missing_until_kept(read):
    text = "g,y\nNone,1\nNA,2\n EU ,3\nEU,4\n"
    result = read(text)
    assert result.cells["g"] == ["None", None, "EU", "EU"]
    assert result.reading.na_columns == ("g",)
    assert "“g”, NA" in result.said
    assert read(text, keep_na=("g",)).cells["g"] == ["None", "NA", "EU", "EU"]


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *(
            (cell, (2024, 3, 25))
            for cell in (
                *("2024-03-25", "2024/3/25", "25/03/2024", "3/25/24", "25.03.2024", "25-Mar-24"),
                *("25 March 2024", "March 25th, 2024", "Mon, 25 Mar 2024", "25MAR2024"),
                *("25. März 2024", "25 de marzo de 2024"),
            )
        ),
        *((cell, (2024, 4, 1)) for cell in ("2024-04", "Apr 2024", "2024 Q2", "2024M04", "4/2024")),
        ("2024-03-25T14:30:15.25Z", (2024, 3, 25, 14, 30, 15, 250_000)),
        ("2024-03-25 14:30:00+02:00", (2024, 3, 25, 12, 30)),
        ("3/25/2024 12:05 AM", (2024, 3, 25, 0, 5)),
        ("3/25/2024 2:30:00 PM", (2024, 3, 25, 14, 30)),
        ("20240325T143000", (2024, 3, 25, 14, 30)),
        ("Mon Mar 25 14:30:00 2024", (2024, 3, 25, 14, 30)),
        ("1659-01-31", (1659, 1, 31)),
        ("18:00", (1970, 1, 1, 18)),
    ],
)
def test_dates(cell, moment):
    column = typed_column("when", [cell, "", "NA"])
    assert column.kind is Kind.DATE
    assert cells_of(column) == [pytest.approx(days(*moment), abs=1e-10), None, None]


def test_day_and_month_are_never_guessed(read):
    text = "when,y\n01/02/2024,1\n03/04/2024,2\n"
    result = read(text)
    assert result.reading.unclear_dates == ("when",)
    assert result.table.usable("y").cell(0) == 1
    with pytest.raises(PlumblineError, match=r"“when”.*01/02/2024"):
        result.table.usable("when")
    assert read(text, day_first=True).table.usable("when").cell(0) == days(2024, 2, 1)
    assert read(text, day_first=False).table.usable("when").cell(0) == days(2024, 1, 2)
    assert read(text + "13/04/2024,3\n").table.usable("when").cell(0) == days(2024, 2, 1)
    assert "mixes" in read(text + "13/04/2024,3\n04/14/2024,4\n").table["when"].refusal


def test_impossible_dates_and_things_that_are_no_dates(read):
    result = read("when,y\n2023-02-28,1\n2023-02-29,2\n2023-03-01,3\n")
    assert result.cells["when"][1] is None
    assert "“2023-02-29” on line 3" in result.said
    assert typed_column("date", ["20240131", "20240201"]).cell(1) == days(2024, 2, 1)
    assert typed_column("id", ["20240131", "20240201"]).cell(1) == 20240201
    assert typed_column("when", ["Jan-21", "Feb-21", "Mar-21"]).cell(1) == days(2021, 2, 1)
    assert not typed_column("when", ["Jan-21", "Jan-22", "Jan-23"]).is_numeric
    assert typed_column("Date", ["45322", "45323"]).cell(1) == days(2024, 2, 1)
    assert typed_column("update", ["45322", "45323"]).cell(1) == 45323
    assert cells_of(typed_column("t", ["45:00", "1:30:00"])) == [45 / 1440, 90 / 1440]
    seasons = [f"{year}-{(year + 1) % 100:02}" for year in range(2001, 2016)]
    assert not typed_column("season", seasons).is_numeric


def test_pasted_cells_are_read_like_a_file():
    source = read_text("x\ty\r\n1,5\t$2\r\n2,5\t$3\r\n", "Pasted", ReadOptions())
    assert [cells_of(column) for column in source.table.columns] == [[1.5, 2.5], [2, 3]]


@pytest.mark.parametrize("letters", ["abc01", "aAbB_ 1", "aAéÉßs ", "AB-1"])
@pytest.mark.parametrize("start", ["k", "k" * 60])
def test_many_levels_are_sorted_like_few(letters, start):
    rng = random.Random(3)
    cells = [start + "".join(rng.choices(letters, k=rng.randint(0, 12))) for _ in range(9000)]
    tidied = [" ".join(cell.split()) for cell in cells]
    column = typed_column("id", cells)
    assert column.levels == level_order(sorted(set(tidied)))
    assert cells_of(column) == tidied
