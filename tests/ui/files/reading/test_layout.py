"""Separators, names and the lines around a table. Each file holds the numbers written out here."""

import pytest

from model.errors import PlumblineError

X, Y = [1, 2, 4, 7, 9], [2.5, 4.5, 3.5, 8.5, 6.5]
BODY = "1,2.5\n2,4.5\n4,3.5\n7,8.5\n9,6.5\n"
PLAIN = "x,y\n" + BODY
NAMED = "name,x,y\nAnn,1,2.5\nBob,2,4.5\nCy,4,3.5\nDee,7,8.5\nEd,9,6.5\n"


@pytest.mark.parametrize(
    "text",
    [
        *(
            PLAIN.replace(",", gap)
            for gap in (",", ";", "\t", "|", " ", "   ", ", ", " ; ", "\t\t")
        ),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n", ",,,\n")),
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", " ").replace(".", ","),
        PLAIN.rstrip(),
        "\ufeff" + PLAIN,
        "sep=:\n" + PLAIN.replace(",", ":"),
        "x,y\n" + BODY.replace("\n", ",\n"),
        "x,y,\n" + BODY,
        ",,\n,x,y\n," + BODY.replace("\n", "\n,") + ",\n",
        "| x | y |\n|---|---|\n|" + BODY.replace(",", " | ").replace("\n", " |\n|")[:-1],
        '"x" , "y"\n' + BODY,
        "# x,y\n" + BODY,
        "# x y\n" + BODY.replace(",", " "),
        "".join(f'"{line}"\n' for line in PLAIN.splitlines()),
    ],
)
def test_the_same_table_however_it_is_saved(read, text):
    assert read(text).cells == {"x": X, "y": Y}


@pytest.mark.parametrize("table", [PLAIN, NAMED])
@pytest.mark.parametrize(
    "above",
    [
        "Results\n",
        "Results,,\n,,\n",
        "Heights, 2024\n",
        "Source: ONS, UK\n",
        "Lab 3, group B, Monday\n",
        "Station,Oxford\n",
        "Station,Oxford\nGain,5\nYear,2024\n\n",
        "Exported,2024-01-31\n",
        '# a "comment, with commas\n# 1,2\n',
        "# note\n" * 900,
        "".join(f"setting {at},{at}\n" for at in range(12)) + "\n",
        "2024\n",
        '"Unclosed title\n',
    ],
    ids=lambda text: text[:20],
)
def test_lines_above_the_names_are_left_out_and_named(read, above, table):
    result = read(above + table)
    assert (result.cells["x"], result.cells["y"]) == (X, Y)
    assert "above the table" in result.said


@pytest.mark.parametrize(
    "top",
    [
        "x,y\ncm,kg\n",
        "x,y\n[s],[m/s]\n\n",
        "x,y\n,(kg)\n",
        "x,y\nHow old are you?,How tall are you?\n",
        "x,y\nnumeric,numeric\n",
        "x,y\n---,---\n",
        "Before,\nx,y\n",
        "Trial,Trial\nx,y\n",
    ],
)
def test_group_unit_and_description_rows(read, top):
    assert read(top + BODY).cells == {"x": X, "y": Y}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, ["V1", "V2"]),
        ("A title\n" + BODY, ["V1", "V2"]),
        ("Ann,1\nBob,2\nCy,4\n", ["V1", "V2"]),
        ("1990,2001\n1991,2040\n1992,1980\n", ["V1", "V2"]),
        ("1,2,3\n2,4,6\n3,6,9\n4,8,12\n", ["V1", "V2", "V3"]),
        ("2019,2020\n" + BODY, ["2019", "2020"]),
        ("Country,2020\nChad,4.5\nPeru,7\n", ["Country", "2020"]),
        ("Country,2019,2020,Total\nChad,4,5,9\nPeru,7,1,8\n", ["Country", "2019", "2020", "Total"]),
        ("Year,1,2,3\n1990,4,9,5\n1991,7,1,8\n", ["Year", "1", "2", "3"]),
        ("Place,1/22/20,1/23/20\nChad,4,5\nPeru,7,1\n", ["Place", "1/22/20", "1/23/20"]),
        ("0,1\n0.5,2.5\n0.7,3.5\n", ["0", "1"]),
        (",V1,V2\n1,5,6\n2,7,9\n", ["V1_2", "V1", "V2"]),
        (",tint,size\n1,red,big\n2,blue,small\n", ["V1", "tint", "size"]),
        ("red,big\nblue,big\nred,small\n", ["V1", "V2"]),
        ("Country,Q1 2020\nChad,4.5\nPeru,7\n", ["Country", "Q1 2020"]),
        ("time,0.5,1,4\n1,7,3,2\n2,6,4,1\n", ["time", "0.5", "1", "4"]),
        ("n,sd,5%,50%,90%\n1,7,3,2,9\n2,6,4,1,8\n", ["n", "sd", "5%", "50%", "90%"]),
        ("mouse,0,5,30\nA,0.1,0.2,0.4\nB,0.3,0.2,0.6\n", ["mouse", "0", "5", "30"]),
        ("id,A,,B,\n,x,y,x,y\n1,2,3,4,5\n2,3,5,7,7\n", ["id", "x", "y", "x_2", "y_2"]),
        ("id,run,A,\n,,x,y\n1,2,3,9\n2,3,5,7\n", ["id", "run", "x", "y"]),
        ("Weight, kg,Height\n70.5,180\n60.1,170\n", ["Weight, kg", "Height"]),
        ("Data: mass (g) span\n12.5 3\n14.5 4\n", ["mass (g)", "span"]),
        ("Body mass Wing span\n12.5 3\n14.5 4\n", ["V1", "V2"]),
        ("  speed dist\n1     4    2\n2     4   10\n3     7    4\n", ["V1", "speed", "dist"]),
        ("x,x,x_2\n1,2,3\n4,5,7\n", ["x", "x_3", "x_2"]),
        (',x\n"a",2\n"b",3\n', ["V1", "x"]),
        ('"x" "y"\n"1" 3 4\n"2" 5 6\n', ["V1", "x", "y"]),
        ('"  Body \n  mass ",Na\n1,2\n3,4\n', ["Body mass", "Na"]),
        ("#,score\n1,5\n2,7\n", ["#", "score"]),
        ("# of cases,score\n1,5\n2,7\n", ["# of cases", "score"]),
        ("Body mass   Wing span\n  12.5        3\n  14.5        4\n", ["Body mass", "Wing span"]),
        ("colour,size\nred,big\nblue,small\n", ["colour", "size"]),
        ("height\n1,5\n2,25\n", ["height"]),
        ("full name\nAnn Lee\nBob\nCy de Vries\n", ["full name"]),
    ],
)
def test_names(read, text, names):
    assert list(read(text).cells) == names


def test_odd_first_rows_are_still_rows(read):
    assert read("name,x\nAnn,absent\nBob,2\nCy,4\n").cells["x"] == [None, 2, 4]
    assert read("name,x,y\nAruba,,\nBob,2,3\nCy,4,5\n").cells["name"] == ["Aruba", "Bob", "Cy"]
    assert read("x,y\nNA,NA\n2,3\n4,5\n").cells["x"] == [None, 2, 4]
    assert read("x,y\n1,2\nlost,broken\n" + BODY * 2).cells["x"] == [1, None, *X, *X]
    assert read("tint,x\n#ff0000,1\n#00ff00,2\n").cells["x"] == [1, 2]


def test_choices_override_the_reader(read):
    assert list(read("a,b\n" + PLAIN, header_row=1).cells) == ["a", "b"]
    assert read(BODY, header_row=1).cells == {"1": X[1:], "2.5": Y[1:]}
    assert read(PLAIN, header_row=0).cells["V1"] == [None, *X]
    assert read("a:b\n1:2\n", separator=":").cells == {"a": [1], "b": [2]}
    assert read("é,b\n1,2\n".encode("mac-roman"), encoding="mac-roman").cells["é"] == [1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(read, encoding):
    text = "place,rent\n" + "Leeds,5\n" * 30_000 + "Zürich,7\n"
    assert read(text.encode(encoding)).table["place"].levels == ("Leeds", "Zürich")


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        (" \n\n,,\n", {}, "empty"),
        ("x,y\n", {}, "no rows"),
        ("# only a comment\n", {}, "no rows"),
        (bytes(range(256)) * 4, {}, "binary"),
        ('[{"x": 1}]', {}, "JSON"),
        ("<html><body>Not found</body></html>", {}, "web page"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", {}, "2 names, but line 2 has 4"),
        (PLAIN, {"encoding": "klingon"}, "not a text encoding"),
        (PLAIN, {"encoding": "hex"}, "not a text encoding"),
        (PLAIN, {"separator": "ab"}, "one character"),
        (PLAIN, {"header_row": 99}, "Line 99"),
        (PLAIN, {"header_row": -1}, "Line -1"),
        (PLAIN, {"decimal": "x"}, "decimal mark"),
    ],
)
def test_refusals_name_the_cause(read, content, options, cause):
    with pytest.raises(PlumblineError, match=cause):
        read(content, **options)
