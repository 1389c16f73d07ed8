"""Reading a file, beside bare `pandas.read_csv` on the clean one.

Detecting the encoding is timed apart, so the other cases are given theirs.
"""

import sys
from functools import partial

import pandas as pd

from tests.benchmarks.tables import csv_path
from tests.benchmarks.timing import ROOT, best_of, time_process
from ui.files.atomic import atomic_write
from ui.files.reading import read_file
from ui.files.reading.decoding import detect_encoding
from ui.files.source import ReadOptions

ROWS = 1_000_000
UTF8 = ReadOptions(encoding="utf-8")
OURS = "import sys, pathlib, ui.files.reading as r; r.read_file(pathlib.Path(sys.argv[1]))"
PANDAS = "import sys, pandas; pandas.read_csv(sys.argv[1])"


def untidy_path(rows):
    """The clean table with title rows, semicolons, decimal commas, a stray cell and a footer."""
    clean = csv_path(rows)
    path = clean.with_name(f"untidy-{clean.name}")
    if not path.exists():
        body = clean.read_bytes().translate(bytes.maketrans(b",.", b";,"))
        stray = body.index(b"\n", len(body) * 3 // 4) + 1
        with atomic_write(path) as stream:
            stream.write(b"Survey results\nThird wave, provisional\n\n")
            stream.write(body[:stray] + b"about " + body[stray:])
            stream.write(b"\nSource: simulated\n")
    return path


def cases():
    clean = csv_path(ROWS)
    for name, path in (("clean", clean), ("untidy", untidy_path(ROWS))):
        assert len(read_file(path, UTF8).table) == ROWS
        # In turns, so that a busy spell of the machine slows both alike.
        jobs = (partial(read_file, path, UTF8), partial(pd.read_csv, clean))
        ours, bare = map(
            min, zip(*([best_of(job, 1) for job in jobs] for _ in range(7)), strict=True)
        )
        yield {"case": f"read/{name}/{ROWS}", "ours_s": ours, "peer": "pandas", "peer_s": bare}
    detection = best_of(partial(detect_encoding, clean.read_bytes()))
    yield {"case": f"read/encoding/{ROWS}", "ours_s": detection, "peer": None, "peer_s": None}
    for rows in (100, ROWS, 10 * ROWS):
        ours, peer = (
            time_process([sys.executable, "-c", script, csv_path(rows)], 2, cwd=ROOT)
            for script in (OURS, PANDAS)
        )
        yield {
            "case": f"read/process/{rows}",
            "ours_s": ours.seconds,
            "peer": "pandas",
            "peer_s": peer.seconds,
            "peak_mb": ours.peak_mb,
            "peer_peak_mb": peer.peak_mb,
        }
