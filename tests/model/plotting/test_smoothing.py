import shutil
import subprocess

import numpy as np
import pytest

from model.plotting import smoothing
from model.plotting.smoothing import lowess

needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


def shapes(rows):
    random = np.random.default_rng(rows)
    xs = {
        "even": random.uniform(0, 10, rows),
        "heavy tail": random.lognormal(0, 1.5, rows),
        "ties": random.integers(0, 6, rows) + 0.0,
        "mostly one value": np.where(random.random(rows) < 0.8, 1.0, random.normal(size=rows)),
        "timestamps": 1.7e9 + random.uniform(0, 600, rows),
    }
    return [(x, np.sin(x - x.min()) + random.standard_t(3, rows)) for x in xs.values()]


@needs_r
def test_matches_lowess_in_r(tmp_path):
    cases = [case for rows in (7, 30, 500, 30_000) for case in shapes(rows)]
    for index, case in enumerate(cases):
        np.concatenate(case).tofile(tmp_path / f"{index}.in")
    script = """for (f in Sys.glob("*.in")) {
        d <- matrix(readBin(f, "double", 1e5), ncol = 2)
        writeBin(lowess(d[, 1], d[, 2])$y, paste0(f, ".out")) }"""
    subprocess.run(["Rscript", "-e", script], cwd=tmp_path, check=True)
    for index, (x, y) in enumerate(cases):
        ours = np.interp(np.sort(x), *lowess(x, y))
        tolerance = 1e-6 if len(x) <= smoothing.MOST_EXACT else 0.01
        assert ours == pytest.approx(np.fromfile(tmp_path / f"{index}.in.out"), abs=tolerance)


def test_a_straight_line_survives_an_outlier():
    x = np.arange(50.0)
    y = 2 * x + np.sin(x) / 100
    y[20] = 1e4
    knots, heights = lowess(x, y)
    assert heights == pytest.approx(2 * knots, abs=0.02)


@pytest.mark.parametrize("rows", [1, 2, 9, 9_000])
def test_constant_values_give_one_corner(rows):
    knots, heights = lowess(np.full(rows, 0.1), np.full(rows, 3.0))
    assert knots.tolist() == [0.1]
    assert heights == pytest.approx([3.0])
