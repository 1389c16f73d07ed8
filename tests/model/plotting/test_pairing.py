import numpy as np
import pytest

from model.plotting.pairing import default_pair
from model.table import Kind, Table, number_column, text_column

ROWS = 40
RANDOM = np.random.default_rng(0)
BASE = RANDOM.normal(size=ROWS)
COLUMNS = {
    "id": RANDOM.permutation(ROWS) + 1000,
    "StudentID": RANDOM.permutation(ROWS),
    "V1": np.arange(1, ROWS + 1),
    "flag": RANDOM.integers(2, size=ROWS),
    "constant": np.ones(ROWS),
    "empty": np.full(ROWS, np.nan),
    "height": BASE,
    "height_cm": BASE * 2.54,
    "noise": RANDOM.normal(size=ROWS),
    "weight": BASE + RANDOM.normal(size=ROWS),
    "exam score": RANDOM.normal(size=ROWS),
    "y": RANDOM.normal(size=ROWS),
    "x": RANDOM.normal(size=ROWS),
    "day": 19_000 + np.arange(ROWS),
}


@pytest.mark.parametrize(
    ("names", "pair"),
    [
        ("id,StudentID,V1,flag,constant,empty,height,weight", ("height", "weight")),
        ("height,height_cm,noise,weight", ("height", "weight")),
        ("exam score,height,weight", ("height", "exam score")),
        ("y,x", ("x", "y")),
        ("id,height,day", ("day", "height")),
        ("V1,height", ("V1", "height")),
        ("height,V1", ("V1", "height")),
        ("id,flag,height", ("flag", "height")),
        ("height", ("height", "")),
    ],
)
def test_measurements_come_before_ids_row_numbers_and_flags(names, pair):
    kinds = {"day": Kind.DATE}
    numbers = [
        number_column(n, COLUMNS[n], kinds.get(n, Kind.CONTINUOUS)) for n in names.split(",")
    ]
    assert default_pair(Table((text_column("name", "ab" * (ROWS // 2)), *numbers))) == pair


def test_an_empty_table_has_no_pair():
    assert default_pair(Table(())) == ("", "")
