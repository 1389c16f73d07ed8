"""Timers shared by the benchmarks. Each keeps the best run: noise only ever adds time."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PLUMBLINE = (sys.executable, str(ROOT / "main.py"))

# A child's peak memory starts from its parent's, so a small process stands between.
_MEASURE = """
import json, os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
if hasattr(os, "wait4"):
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    peak_mb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
else:
    child.wait()
    peak_mb = None
print(json.dumps([time.perf_counter() - start, peak_mb]))
sys.exit(child.returncode)
"""


class ProcessCost(NamedTuple):
    seconds: float
    peak_mb: float | None
    """None on Windows."""


def best_of(work, repeats=5):
    """The fewest seconds that `work()` took."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def time_process(command, repeats=3, **options):
    """The cost of a command's fastest run, launch to exit. `options` go to `subprocess.run`."""
    runs = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-I", "-S", "-c", _MEASURE, *map(str, command)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            **options,
        )
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stderr}")
        runs.append(ProcessCost(*json.loads(done.stdout)))
    return min(runs, key=lambda run: run.seconds)
