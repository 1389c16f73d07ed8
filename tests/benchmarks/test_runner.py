import csv
import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from tests.benchmarks import run, tables
from tests.benchmarks.timing import time_process


def test_the_csv_holds_exactly_the_table(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(tables, "_ROWS_PER_WRITE", 100)
    table = tables.make_table(250)
    header, *rows = csv.reader(tables.csv_path(250).read_text().splitlines())
    assert header == ["y", "x1", "x2", "x3", "x4", "x5", "g"]
    assert [[*map(float, row[:-1]), row[-1]] for row in rows] == [
        [column.cell(position) for column in table.columns] for position in range(250)
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="peak memory isn't measured on Windows")
def test_peak_memory_is_the_commands_own():
    def peak(megabytes):
        return time_process([sys.executable, "-c", f"b'x' * {megabytes}_000_000"], 1).peak_mb

    assert peak(60) - peak(20) == pytest.approx(40, abs=5)


def test_a_failing_command_is_never_timed():
    with pytest.raises(RuntimeError, match="broken"):
        time_process([sys.executable, "-c", "raise SystemExit('broken')"])


def test_cases_before_a_failure_are_kept_with_the_standard_keys(tmp_path, monkeypatch):
    def cases():
        yield {"case": "a", "ours_s": np.float32(0.5)}
        raise MemoryError

    monkeypatch.setattr(run, "import_module", lambda name: SimpleNamespace(cases=cases))
    with pytest.raises(MemoryError):
        run.record("any", tmp_path / "results")
    kept = json.loads((tmp_path / "results").read_text())
    assert kept == {"case": "a", "ours_s": 0.5, "peer": None, "peer_s": None}


def test_the_table_gives_the_peers_time_over_ours():
    case = {"case": "fit/10", "ours_s": 0.5, "peer": "R", "peer_s": 2.0, "peak_mb": 80.0}
    assert " ".join(run.as_table([case]).splitlines()[1].split()) == (
        "fit/10 500 ms 2.00 s 4.00x R peak_mb=80"
    )
