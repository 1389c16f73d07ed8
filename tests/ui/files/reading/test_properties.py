"""Seeded tests on made-up files: any mix of forms, oddities late in large files, and damage."""

import random
from contextlib import suppress
from datetime import date, timedelta

import pytest

from model.errors import PlumblineError
from model.progress import CancelledError, watcher
from ui.files.reading import blocks


def untidy_file(rng, rows):
    """The text of one table in a random mix of forms, and the cells that it must give."""
    separator = rng.choice(",;\t|")
    comma, grouped, quote_all = (rng.random() < 0.4 for _ in range(3))
    money, dated = (
        rng.choice(["{}", "${}", "{} €"]),
        rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%d %b %Y"]),
    )
    marker, minus = rng.choice(["", "NA", "n/a", ".", "?", "#N/A"]), rng.choice("-−")

    def spell(value):
        text = marker if value is None else f"{value:{',' * grouped}.2f}".replace("-", minus)
        return text.translate(str.maketrans(".,", ",.")) if comma and value is not None else text

    def line(*cells):
        needs = [quote_all or separator in cell or "\n" in cell for cell in cells]
        cells = [f'"{cell}"' if need else cell for cell, need in zip(cells, needs, strict=True)]
        return separator.join(cells) + separator * trailing

    def sometimes(*lines):
        return list(lines) if rng.random() < 0.4 else []

    trailing = rng.random() < 0.2
    x = [round(rng.uniform(-5000, 5000), 2) for _ in range(rows)]
    y = [None if at % 7 == 3 else round(rng.uniform(0, 90), 2) for at in range(rows)]
    group = [rng.choice(["None", "low, slow", "Zürich", "two\nlines"]) for _ in range(rows)]
    days = [date(2020, 1, 13) + timedelta(3 * at) for at in range(rows)]
    header = line("group", "day", "x", "y")
    body = [
        line(g, f"{day:{dated}}", money.format(spell(a)), spell(b))
        for g, day, a, b in zip(group, days, x, y, strict=True)
    ]
    for extra in sometimes("") + sometimes(header) + sometimes("# a remark"):
        body.insert(rng.randrange(2, rows), extra)
    lines = [
        *sometimes("A study of things, 2024", ""),
        *sometimes("# made by hand", "# twice"),
        *sometimes(line("", "", "Measured", "")),
        header,
        *sometimes(line("", "", "(m)", "(kg)")),
        *body,
        *sometimes(line("Total", "", spell(sum(x)), "")),
        *sometimes("", "Source: made up"),
    ]
    expected = {
        "group": [cell.replace("\n", " ") for cell in group],
        "day": [(day - date(1970, 1, 1)).days for day in days],
        "x": x,
        "y": y,
    }
    return rng.choice(["\n", "\r\n", "\r"]).join(lines) + "\n", expected


@pytest.fixture
def small_blocks(monkeypatch):
    """Sends a few thousand bytes down the path of a large file."""
    sizes = {"BLOCK_BYTES": 2000, "SMALL_BYTES": 500, "EDGE_BYTES": 100, "WORTH_PANDAS_BYTES": 0}
    for name, size in sizes.items():
        monkeypatch.setattr(blocks, name, size)


@pytest.mark.parametrize("seed", range(120))
def test_any_mix_of_forms_gives_the_same_numbers(read, seed):
    rng = random.Random(seed)
    text, expected = untidy_file(rng, rng.randint(5, 40))
    assert read(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))).cells == expected


@pytest.mark.parametrize("seed", range(12))
def test_so_does_a_large_file(read, small_blocks, seed):
    text, expected = untidy_file(random.Random(seed), 200)
    assert read(text).cells == expected


ODD_LINES = [
    *("", ",,", "NA,NA,", "NA,NA,NA", "x,y,g", "# remark", "# a,b,c", "5,6", "5,6,a,7", "5,6,a,"),
    *('5,6,"a', '5,6,a"', '5,6,"a\nb"', "oops,6,a", "True,?,a", '"1,5",6,a', "inf,1e5,007"),
    *(" 5 , 6 , a ", "$5,(6),None", "123456789012345678901234,0.1234567890123456789,a"),
    *("---,---,---", '5,6,"a" ', '5,6,"a ""b"""', "\t,\u00a0,", "5,6,a\r"),
]


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("seed", range(8))
def test_pandas_and_the_row_reader_agree(read, request, seed, separator):
    rng = random.Random(seed)
    lines = [f"{at},{rng.random()!r},{rng.choice('abc')}" for at in range(700)]
    for odd in rng.sample(ODD_LINES, 8):
        lines.insert(rng.randrange(20, 700), odd)
    text = "\n".join(["x,y,g", *lines, ""]).replace(",", separator)
    slow = read(text)
    request.getfixturevalue("small_blocks")
    fast = read(text)
    assert (fast.cells, fast.said) == (slow.cells, slow.said)


def test_late_cells_decide_a_whole_column(read, small_blocks):
    early = "".join(f"{at};1.{at:03};0{at};01/02/2024;\n" for at in range(700))
    late = "".join(f"{at};1.234,5;w{at};13/02/2024;late\n" for at in range(900))
    cells = read("i;x;code;day;rare\n" + early + late).cells
    assert cells["x"][650] == 1650
    assert cells["code"][650] == "0650"
    assert cells["day"][650] == (date(2024, 2, 1) - date(1970, 1, 1)).days
    assert cells["rare"] == [None] * 700 + ["late"] * 900


def test_reading_can_be_cancelled(read, small_blocks):
    def cancel_half_way(fraction):
        if fraction and fraction > 0.5:
            raise CancelledError

    token = watcher.set(cancel_half_way)
    with pytest.raises(CancelledError):
        read("x,y\n" + "1,2\n" * 5000)
    watcher.reset(token)


@pytest.mark.parametrize("large", [False, True])
def test_damaged_files_give_a_table_or_a_clear_error(read, request, large):
    if large:
        request.getfixturevalue("small_blocks")
    rng, tables = random.Random(7), 0
    for _ in range(60 if large else 400):
        data = bytearray(untidy_file(rng, 40 if large else 5)[0].encode())
        for _ in range(rng.randint(1, 12)):
            at = rng.randrange(len(data) + 1)
            junk = bytes(rng.choices(b'",;\t\n\r #{}0-.e\\\xff', k=rng.randint(0, 3)))
            data[at : at + rng.choice([0, 1, 5, 60])] = junk
        with suppress(PlumblineError):
            table = read(bytes(data[: rng.choice([None, rng.randrange(200)])])).table
            assert {len(column) for column in table.columns} == {len(table)} != {0}
            assert len(table.names) == len(table.columns)
            tables += 1
    assert tables > 20


def test_a_run_of_levels_that_look_like_numbers_keeps_its_spelling(read, small_blocks):
    levels = ["low", "high"] * 900 + ["007", "1.50"] * 200 + ["TRUE"] * 400 + ["low"] * 50
    text = "g,y\n" + "".join(f"{level},{at}\n" for at, level in enumerate(levels))
    assert read(text).cells["g"] == levels


def test_long_lines_are_left_to_pandas(read, small_blocks, monkeypatch):
    by_row = []
    add_rows = blocks.TextGrid.add_rows

    def counted(grid, rows):
        rows = list(rows)
        by_row.extend(rows)
        add_rows(grid, rows)

    monkeypatch.setattr(blocks.TextGrid, "add_rows", counted)
    names = ",".join(f"v{at}" for at in range(60))
    assert len(read(names + "\n" + ("1.5," * 59 + "2\n") * 50).table) == 50
    assert len(by_row) == 2


@pytest.mark.parametrize("seed", range(12))
def test_quoted_line_ends_keep_rows_and_line_numbers(read, request, seed):
    rng = random.Random(seed)
    texts = ["a", "b", '"a\nb"', '"a\n\n""b"",\r\nc"', ""]
    lines = [f"{at},{rng.choice(texts)},{rng.random():.3f}" for at in range(900)]
    for odd in ('5,"a,6\n7,b",8', '5,6"a,1', ',"\n",', "5,a,oops", *rng.sample(ODD_LINES, 3)):
        lines.insert(rng.randrange(20, 900), odd)
    text = "\n".join(["x,g,y", *lines, ""])
    slow = read(text)
    request.getfixturevalue("small_blocks")
    fast = read(text)
    assert (fast.cells, fast.said) == (slow.cells, slow.said)
