import csv
import json
import math

import numpy as np
import pytest

from model.errors import PlumblineError
from model.table import Kind, number_column, text_column
from tests.fits import fit_of, table_of
from ui.files.digits import number_cells, without_filler
from ui.files.exports import write_augment, write_coefficients, write_csv, write_json


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def texts(values):
    cells = number_cells(np.asarray(values, dtype=np.float64), b"NA")
    cells[:, -1] = ord(",")
    return without_filler(cells).decode().split(",")[:-1]


def test_every_float_reads_back_exactly():
    random = np.random.default_rng(0)
    bits = random.integers(0, 2**63 - 2**52, 100_000).view(np.float64)
    round_numbers = np.concatenate([10.0 ** np.arange(-300, 300), 2.0 ** np.arange(-900, 900)])
    neighbours = [np.nextafter(round_numbers, way) for way in (0, np.inf)]
    usual = random.normal(size=100_000) * 10.0 ** random.integers(-8, 20, 100_000)
    values = np.concatenate([bits, -bits, round_numbers, *neighbours, usual])
    assert [float(text) for text in texts(values)] == values.tolist()


def test_short_decimals_come_out_as_python_writes_them():
    random = np.random.default_rng(1)
    pairs = zip(random.normal(size=30_000), random.integers(-9, 15, 30_000), strict=True)
    values = [float(f"{x * 10.0**power:.{1 + at % 15}g}") for at, (x, power) in enumerate(pairs)]
    assert texts(values) == [repr(value).removesuffix(".0") for value in values]
    assert texts([0, -0.0, 100, np.nan, np.inf, 5e-324]) == ["0", "0", "100", "NA", "NA", "5e-324"]


def test_text_stays_text(tmp_path):
    cells = ["=1+1", " @SUM(A1)", "-3", 'a "b", c', "two\nlines", "x;=2", "né", None]
    write_csv([text_column("=name", cells), number_column("n", range(8))], tmp_path / "a.csv")
    wanted = ["'=name", "'=1+1", "' @SUM(A1)", *cells[2:-1], ""]
    assert [row[0] for row in read(tmp_path / "a.csv")] == wanted
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_dates_and_long_text(tmp_path):
    columns = [
        number_column("day", [18292, np.nan, -1], Kind.DATE),
        number_column("moment", [18292.5, 0, np.nan], Kind.DATE),
        text_column("essay", ["w" * 9_000_000, None, "b"]),
    ]
    write_csv(columns, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().replace("w" * 9_000_000, "w").splitlines() == [
        "day,moment,essay",
        "2020-01-31,2020-01-31 12:00:00,w",
        ",1970-01-01 00:00:00,",
        "1969-12-31,,b",
    ]


@pytest.fixture
def fit():
    """y = 1 + 0.8x by hand, on the four complete rows."""
    table = table_of(
        x=[0, 1, 9, 2, np.nan, 3], y=[0.8, 2.4, np.nan, 2, 5, 3.6], **{".hat": [1] * 6}
    )
    return fit_of("y ~ x", table)


def test_per_row_results_keep_row_numbers_and_predict_missing_y(fit, tmp_path):
    write_augment(fit, tmp_path / "a.csv", {".your.fitted": np.arange(4.0)})
    header, *rows = read(tmp_path / "a.csv")
    found = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert found[".row"] == ("1", "2", "3", "4", "6")
    assert list(map(float, found[".fitted"])) == pytest.approx([1, 1.8, 8.2, 2.6, 3.4])
    assert found[".your.fitted"] == ("0", "1", "", "2", "3")
    assert found[".extrapolated"] == ("", "", "1", "", "")
    assert (found[".hat"][0], float(found[".hat_"][0])) == ("1", pytest.approx(0.7))


def test_json_holds_everything(fit, tmp_path):
    write_json(fit, tmp_path / "a.json", ["Read as CSV."], {"your.line": {"slope": math.nan}})
    found = json.loads((tmp_path / "a.json").read_text(), parse_constant=pytest.fail)
    assert found["augment"][".row"] == [1, 2, 4, 6]
    assert found["augment"][".resid"] == fit.residuals.tolist()
    assert found["unobserved"][".fitted"] == [pytest.approx(8.2)]
    assert found["your.line"] == {"slope": None}
    assert found["notes"] == ["Read as CSV.", *fit.notes]
    assert found["anova"][0]["sumsq"] == pytest.approx(3.2)


@pytest.mark.parametrize("write", [write_coefficients, write_augment, write_json])
def test_the_data_file_is_never_written(fit, tmp_path, write):
    (data := tmp_path / "data.csv").write_text("x,y\n")
    with pytest.raises(PlumblineError, match="your data file"):
        write(fit, data, data_file=str(data))
    assert data.read_text() == "x,y\n"
