"""The whole report on a million rows from the command line, and the size of its file."""

import tempfile
from pathlib import Path

from tests.benchmarks.tables import csv_path
from tests.benchmarks.timing import PLUMBLINE, time_process


def cases():
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("html", "pdf"):
            path = Path(folder) / f"report.{kind}"
            command = [*PLUMBLINE, "fit", csv_path(1_000_000), "y ~ x1 + x2 + g", "--report", path]
            yield {
                "case": f"report as {kind.upper()}, 1M rows",
                "ours_s": time_process(command, 2).seconds,
                "peer": None,
                "peer_s": None,
                "size_mb": round(path.stat().st_size / 1e6, 2),
            }
