"""Small files in the manner of real publishers and instruments. Each gives the numbers written."""

from datetime import datetime, timedelta

import pytest

from model.errors import PlumblineError
from ui.files.reading import typed_column

X, Y = [1, 2, 4, 7], [2.5, 4.5, 3.5, 8.5]


def rows(line):
    return "".join(line.format(x=x, y=y) + "\n" for x, y in zip(X, Y, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "when,score,x,y\n" + rows("2024/03/01 9:15:02 AM EST,7 / 10,{x},{y}"),
        "x, y, rate of change\n" + rows("{x}, {y}, 0.5 ± 0.1"),
        "unit,geo\\time\tx\ty\n" + rows("PC,AT\t{x} p\t{y} be"),
        "place\tx\ty\n" + rows("Chad\t{x}[4][a]\t{y}*"),
        "#x y\n#m m/s\n" + rows("{x} {y}"),
        'A logger\n"#","x","y"\n' + rows("{x},{x},{y}"),
        "Site,Oxford\n#,x,y\n" + rows("{x},{x},{y}"),
        "Price,y,z\nTicker,AAPL,AAPL\nx,,\n" + rows("{x},{y},1"),
        "place,x,y\n,2020,2020\n" + rows("Chad,{x},{y}"),
        "id,x,y,Rate these,\n,Response,Response,Taste,Price\n" + rows("9,{x},{y},1,2"),
        "Monthly\nx,y\n" + rows("{x},{y}") + "\nAnnual factors\nx,y\n1,9\n2,8\n",
        "Rk,name,x,y\n" + rows("{x},Ann Lee,{x},{y}") + ",League Average,,4.1\n",
        "Separator,Comma\nSamples,4,4\nStep,0.1,0.1\nx,y,z\n" + rows("{x},{y},3"),
        "Full name,x,y,z\n" + rows("Ann Lee,{x},{y},a").replace(",a\n", "\n", 1),
        "x,y,z\ns,m/s,1\n" + rows("{x},{y},3"),
        "place,x,y\nString,double,double\n" + rows("Chad,{x},{y}"),
        "place,x,y\n(1),(2),(3)\n" + rows("Chad,{x},{y}"),
        ",y,z\nx,cm,kg\n" + rows("{x},{y},3"),
        "Series,A,B\nUnit:,rate,rate\nMultiplier:,1,1\nx,y,z\n" + rows("{x},{y},3"),
        "x,y\n" + rows("{x},{y}") + "\nSample one\nStart (nm),800\nStop (nm),797\n",
        "x,y,z\n" + rows("{x},{y},3") + "\nFootnotes\n1,Persons of age\n2,Rounded\n",
        "x,y\n" + rows("{x},{y}") + "\n3.5,4.75\n",
        "place,x,y,people\nUK,3,4,1400\n" + rows("Kent,{x},{y},{x}00"),
    ],
)
def test_forms(read, text):
    cells = read(text).cells
    assert (cells["x"], cells["y"]) == (X, Y)


@pytest.mark.parametrize(
    "text",
    [
        "Area,Base,Estimate,\n,,2020,2021\n" + rows("Chad,5,{x},{y}"),
        "Dataset:,Jobs,,,,,\nUpdated:,2024-03-01,,,,,\n\nTIME,2020,,2021,,2022,\n"
        + rows("Chad,{x},b,{y},e,3,p"),
    ],
)
def test_a_row_of_years_with_gaps_holds_the_names(read, text):
    cells = read(text).cells
    assert (cells["2020"], cells["2021"]) == (X, Y)


def test_runs_under_like_titles_are_one_table(read):
    run = "x,y\n" + rows("{x},{y}")
    assert read(f"Run 1\n{run}\nRun 2\n{run}").cells["y"].count(8.5) == 2


def test_footnote_marks_are_announced_and_other_letters_stay(read):
    assert "footnote marks were taken off numbers such as “4*”" in read("x\n1\n4*\n3\n").said
    assert typed_column("x", ["1", "2", "3 d", "4"]).cell(2) is None
    assert list(read("place,2020*\nChad,4\nPeru,7\n").cells) == ["place", "2020*"]


@pytest.mark.parametrize(("zone", "hours"), [("GMT+1", 1), ("GMT+5:30", 5.5), ("EDT", -4)])
def test_zones_of_online_forms(zone, hours):
    since = datetime(2024, 3, 1, 21, 15) - timedelta(hours=hours) - datetime(1970, 1, 1)
    found = typed_column("when", [f"2024/03/01 9:15:00 PM {zone}"]).cell(0)
    assert found == pytest.approx(since / timedelta(days=1), abs=1e-9)


def test_a_late_date_does_not_make_a_shop_a_total(read):
    text = "day,shop,paid\n" + rows("2024-03-0{x},Shell,{y}") + "2024-03-28,TOTAL ENERGIES,6\n"
    assert read(text).cells["paid"] == [*Y, 6]


def test_a_nameless_total_below_three_rows(read):
    assert read("item,x,y\na,1,10\nb,2,25\nc,3,30\n,6,65\n").cells["x"] == [1, 2, 3]


def test_numbers_and_levels_that_only_resemble_dates_and_quantities():
    assert typed_column("sales_to_date", ["41000", "42000"]).cell(0) == 41000
    assert typed_column("class", ["1A", "2A", "3A"] * 3).levels == ("1A", "2A", "3A")


def test_a_comma_that_nothing_explains_is_refused_by_name(read):
    text = "x\ty\n1,234\t2\n2,345\t3\n"
    result = read(text)
    assert result.table.usable("y").cell(0) == 2
    with pytest.raises(PlumblineError, match=r"“x”, “1,234” could be 1234 or 1\.234.*--decimal"):
        result.table.usable("x")
    assert read(text, decimal=",").table.usable("x").cell(0) == 1.234
    for shown in (text + "987\t4\n", text + "1,000\t0.5\n", 'x\n"$1,234"\n', 'x,y\n"1,234",2\n'):
        assert read(shown).table.usable("x").cell(0) == 1234
