"""Many refits of one table, beside R's `replicate` of `lm` timed inside R."""

import shutil
import subprocess
from functools import partial

from model.lines.study import study_of
from model.simulating.resampling import bootstrap_of, shuffles_of
from tests.benchmarks.tables import csv_path, make_table
from tests.benchmarks.timing import best_of

SIZES = ((1_000, 10_000), (30, 10_000), (53_940, 1_000), (1_000_000, 100))
"""Rows and refits."""
KINDS = {
    "bootstrap": (bootstrap_of, "i <- sample.int(n, replace = TRUE); coef(lm(y[i] ~ x[i]))[2]"),
    "shuffle": (shuffles_of, "coef(lm(sample(y) ~ x))[2]"),
}
SCRIPT = """
given <- commandArgs(TRUE)
d <- read.csv(given[1]); x <- d$x1; y <- d$y; n <- length(y)
cat(system.time(replicate(as.integer(given[2]), { %s }))[["elapsed"]])
"""


def r_seconds(refit, rows, repeats):
    if not shutil.which("Rscript"):
        return None
    command = ["Rscript", "-e", SCRIPT % refit, str(csv_path(rows)), str(repeats)]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def refit_all(run, table, repeats):
    return run(study_of(table, "x1", "y"), 1, repeats)


def cases():
    for name, (run, refit) in KINDS.items():
        for rows, repeats in SIZES:
            yield {
                "case": f"simulate/{name}/{repeats}x{rows}",
                "ours_s": best_of(partial(refit_all, run, make_table(rows), repeats), 3),
                "peer": "R replicate(lm)",
                "peer_s": r_seconds(refit, rows, repeats),
            }
