"""Rows that are no data are left out and named; rows that are data stay."""

import pytest

X, Y = [1, 2, 4, 7, 9], [2.5, 4.5, 3.5, 8.5, 6.5]
BODY = "1,2.5\n2,4.5\n4,3.5\n7,8.5\n9,6.5\n"
PLAIN = "x,y\n" + BODY
NAMED = "name,x,y\nAnn,1,2.5\nBob,2,4.5\nCy,4,3.5\nDee,7,8.5\nEd,9,6.5\n"


@pytest.mark.parametrize(
    "text",
    [
        NAMED + "Total,23,25.5\n",
        NAMED + "\nGrand Total:,99,99\n",
        NAMED + "Gesamt,23,25.5\n",
        NAMED + "All pupils,23,25.5\n",
        NAMED + "England,23,25.5\n",
        NAMED + ",23,25.5\n",
        NAMED + ",,25.5\n",
        NAMED + ",4.6,5.1\n",
        NAMED + "Mean,4.6,5.1\nSD,3.36,2.41\nMax,9,8.5\n",
        NAMED + "Median,4,4.5\n",
        NAMED + "Total,23,25.5\n\nSource: a survey\n",
        NAMED.replace("Ann", "Total,23,25.5\nAnn"),
        NAMED.replace("Cy", "A Total,3,7\nCy") + "B Total,20,18.5\nGrand Total,23,25.5\n",
        PLAIN + "Total,25.5\n",
        PLAIN + "23,25.5\n",
        PLAIN + "\nslope,0.6\nr,0.83\n",
    ],
)
def test_totals_are_left_out_and_can_be_put_back(read, text):
    result = read(text)
    assert (result.cells["x"], result.cells["y"]) == (X, Y)
    assert "totals" in result.said
    assert result.reading.has_totals
    assert len(read(text, keep_totals=True).table) > len(X)


@pytest.mark.parametrize(
    "text",
    [
        NAMED + "Total Recall,3,5.5\n",
        NAMED + "Max,9,8.5\n",
        NAMED + "SE,4,4.5\n",
        NAMED + "All Saints,9,2.5\n",
        NAMED + "# of pupils,3,4\n",
        NAMED + "Mean Girls,3,9\n",
        NAMED + "Zimbabwe,,\n",
        NAMED + "\nFay,3,4\n",
        NAMED + "Source Code,3,4\n",
        NAMED + "Flo,23,1\n",
        NAMED + ",3,4\n",
        NAMED.replace("Cy", "Total"),
        "sex,n\nMale,1\nFemale,2\nTotal,3\nMale,4\nFemale,5\nTotal,9\n",
        "x,y\n1,2\n2,4\n3,6\n",
        "a,b\n0,0\n1,0\n0,1\n0,0\n0,0\n1,1\n",
        PLAIN + "ten,3\n",
        NAMED + "\nFay,absent,absent\nGus,1,2\nHal,3,4\n",
        "g,dose,y\na,100,1\na,200,5\na,300,2\na,600,7\n",
    ],
)
def test_rows_that_only_resemble_totals_or_notes_stay(read, text):
    assert len(read(text).table) == len(text.split("\n", 1)[1].replace("\n\n", "\n").splitlines())


@pytest.mark.parametrize("table", [PLAIN, NAMED])
@pytest.mark.parametrize(
    "below",
    [
        "Source: a survey\n",
        "Source: a survey, 2020\n",
        "\n* provisional\n1) revised, twice, in May, by us\n",
        "(5 rows)\n",
        "# end\n",
        "\nGenerated on,2024-01-31\n",
        "\nday,rain\n1,50\n2,60\n",
    ],
)
def test_text_below_the_table_is_left_out_and_named(read, table, below):
    result = read(table + below)
    assert (result.cells["x"], result.cells["y"]) == (X, Y)
    assert "Left out line" in result.said


def test_repeated_headers_and_comments_between_rows(read):
    result = read(PLAIN + "\ufeffx,y\n" + BODY + "# pause, 5\n\n" + PLAIN)
    assert result.cells == {"x": X * 3, "y": Y * 3}
    assert "lines 7 and 15: the header again" in result.said
    assert read("c,2019,2020\na,1,2\nc,2019,2020\nb,3,4\n").cells["2019"] == [1, 3]


def test_quoted_line_ends_are_one_cell(read):
    result = read('x,said\n1,"one,\ntwo ""2"""\noops,b\n3,c\n4,d\n')
    assert result.cells["said"][0] == 'one, two "2"'
    assert "“oops” on line 4" in result.said


@pytest.mark.parametrize(
    "text",
    [
        NAMED.replace("Bob", '"Bob'),
        NAMED.replace("Bob", '"Bob').replace("Dee", 'Dee"'),
        NAMED.replace("Bob", '"Bob').replace("Dee", '"Dee"'),
        NAMED.replace("Bob", '"').replace("Cy", '"'),
        NAMED.replace("Bob", "Bob 5'11\""),
        NAMED.replace("Bob", '"Bob \\"B\\", Jr"'),
        NAMED.replace("Bob", "Smith, Bob"),
        NAMED.replace("4.5", "4.5,check this"),
        NAMED.replace(",", " ").replace("Bob", "Bob Lee"),
    ],
)
def test_stray_quotes_and_separators_lose_no_row(read, text):
    cells = read(text).cells
    assert (cells["x"], cells["y"]) == (X, Y)


def test_cells_that_cannot_be_placed_are_never_shifted(read):
    result = read(NAMED.replace("Bob,2,", "Bob,2,000,"))
    assert result.cells["y"] == [2.5, 3.5, 8.5, 6.5]
    assert "Left out line 3" in result.said
    result = read(NAMED.replace(",", " ").replace("Bob 2", "Bob"))
    assert result.cells["x"] == [1, 4, 7, 9]
    assert "Left out line 3" in result.said


def test_aligned_columns_show_which_cell_is_missing(read):
    rows = [("name", "x", "y"), ("Ann", 1, 2.5), ("Bob", "", 4.5), ("Cy", 14, "")]
    rows += [("Dee", 7, 8.5), ("Ed", 9, 6.5)]
    text = "".join(f"{name:5}{x:>4}{y:>6}\n" for name, x, y in rows)
    assert read(text).cells["x"] == [1, None, 14, 7, 9]


def test_short_rows_and_a_cut_file_are_announced(read):
    assert "Too few cells on line 3" in read(NAMED.replace("2,4.5", "2")).said
    result = read(NAMED + "Flo,1")
    assert result.cells["x"] == X
    assert "cut short" in result.said


@pytest.mark.parametrize("last", ["United States,650,2.3", "Total of states,700,2.3"])
def test_one_column_can_show_a_total(read, last):
    result = read(f"state,people,rate\nA,100,2.5\nB,200,3.5\nC,350,1.5\n{last}\n")
    assert result.cells["state"] == ["A", "B", "C"]
