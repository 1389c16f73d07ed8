"""Saving and reopening against reading the CSV, and steps against the same numpy expression."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from model.preparing.preparation import prepare
from model.steps import Compute, Filter
from tests.benchmarks.tables import csv_path
from tests.benchmarks.timing import best_of
from ui.files.project import Project
from ui.files.project_file import read_project, write_project
from ui.files.reading import read_file

ROWS = 1_000_000


def cases():
    source = read_file(csv_path(ROWS))
    reading = {"peer": "reading the CSV", "peer_s": best_of(partial(read_file, csv_path(ROWS)), 3)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "project.plumb"
        save = best_of(partial(write_project, Project(source), path))
        yield {"case": "save 1M × 7", "ours_s": save, **reading}
        yield {"case": "reopen 1M × 7", "ours_s": best_of(partial(read_project, path)), **reading}
    table = source.table
    x1, x2, g = (table[name].values for name in ("x1", "x2", "g"))
    for step, peer in (
        (Filter("x1 > 0"), lambda: np.flatnonzero(x1 > 0)),
        (Filter("x1 > 0 & x2 < 1"), lambda: np.flatnonzero((x1 > 0) & (x2 < 1))),
        (Filter('g %in% c("a", "c")'), lambda: np.flatnonzero(np.isin(g, (0, 2)))),
        (Compute("z", "x1 * 2 + x2"), lambda: x1 * 2 + x2),
        (Compute("z", "log(x1 + 10)"), lambda: np.log(x1 + 10)),
        (Compute("z", "scale(x1)"), lambda: (x1 - x1.mean()) / x1.std(ddof=1)),
        (Compute("z", "ifelse(x1 > 0, x1, x2)"), lambda: np.where(x1 > 0, x1, x2)),
    ):
        yield {
            "case": f"{type(step).__name__.lower()} {step.expression}, 1M rows",
            "ours_s": best_of(partial(prepare, table, (step,)), 20),
            "peer": "numpy",
            "peer_s": best_of(peer, 20),
        }
