"""Runs exported scripts, and reads back what they fitted."""

import contextlib
import io
import runpy
import shutil
import subprocess
import warnings

import numpy as np
import pytest

from model.preparing.preparation import prepare
from model.regression.fit import fit_model
from model.regression.results import tidy
from ui.files.scripts import write_script

needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
SUFFIXES = ["py", pytest.param("R", marks=needs_r)]

# Sources each script in turn, since starting R takes longer than any of them.
R_RUNNER = """
for (path in commandArgs(TRUE)) {
  own <- new.env()
  table <- tryCatch({
    printed <- capture.output(suppressWarnings(source(path, local = own)))
    stopifnot(length(printed) > 1)
    if (!is.null(own$estimates)) cbind(own$estimates)
    else if (!is.null(own$robust)) own$robust[, 1:2, drop = FALSE]
    else coef(summary(own$fit))[, 1:2, drop = FALSE]
  }, error = function(error) stop(path, ": ", conditionMessage(error)))
  cat(sprintf("%.17g", table), "\\n")
}
"""


def run_python(path):
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A script may take the log of 0, or test few residuals.
        names = runpy.run_path(str(path))
    assert printed.getvalue().strip()
    if "estimates" in names:
        return names["estimates"].to_numpy()
    if "coefficients" in names:
        return np.concatenate([names["coefficients"].effect, names["coefficients"].sd])
    return np.concatenate([names["fit"].params, names["fit"].bse])


def run_r(paths):
    runner = paths[0].with_name("runner.R")
    runner.write_text(R_RUNNER)
    done = subprocess.run(["Rscript", runner, *paths], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return [np.array(line.split(), float) for line in done.stdout.splitlines()]


def check(folder, suffix, source, cases, tolerance=1e-7):
    """The script of each (steps, specification) gives the app's estimates and standard errors."""
    paths = [folder / f"case{index}.{suffix}" for index in range(len(cases))]
    for path, case in zip(paths, cases, strict=True):
        write_script(source, *case, path)
    results = run_r(paths) if suffix == "R" else map(run_python, paths)
    for path, (steps, specification), found in zip(paths, cases, results, strict=True):
        fit = fit_model(prepare(source.table, steps).table, specification)
        rows = [row for row in tidy(fit) if not np.isnan(row["estimate"])]
        keys = ["estimate", "std.error"][: 1 + fit.is_least_squares]
        expected = np.array([row[key] for key in keys for row in rows])
        # The order of an interaction's levels may differ, so sizes are compared in order.
        assert np.sort(found) == pytest.approx(np.sort(expected), rel=tolerance, abs=1e-9), path
