"""Runs each `bench_<name>.py` of this folder and prints the dicts that its `cases()` yields."""

import argparse
import json
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.benchmarks.timing import ROOT
from tests.display import display_environment, new_user

_STANDARD_KEYS = ("case", "ours_s", "peer", "peer_s")


def benchmark_names():
    return sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))


def record(name, results):
    """Writes a line of JSON for each case, so a later failure loses none of them."""
    with open(results, "a", encoding="utf-8", buffering=1) as stream:
        for case in import_module(f"tests.benchmarks.bench_{name}").cases():
            print(json.dumps(dict.fromkeys(_STANDARD_KEYS) | case, default=float), file=stream)
            print(f"{case['case']}: {duration(case['ours_s'])}", file=sys.stderr)


def measure(names):
    """The cases, and the names that failed. Each benchmark has a process to itself."""
    failed = []
    with tempfile.TemporaryDirectory() as folder, display_environment() as environment:
        results = Path(folder, "results.jsonl")
        results.touch()
        for name in names:
            command = [sys.executable, "-m", __spec__.name, name, "--record", results]
            homes = new_user(Path(folder, name))
            done = subprocess.run(command, cwd=ROOT, env=environment | homes, stdout=sys.stderr)
            if done.returncode:
                failed.append(name)
        return [json.loads(line) for line in results.read_text("utf-8").splitlines()], failed


def duration(seconds):
    if seconds is None:
        return "-"
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def as_table(cases):
    rows = [("case", "ours", "peer's", "peer/ours", "peer", "")]
    for case in cases:
        name, ours, peer, theirs = (case[key] for key in _STANDARD_KEYS)
        ratio = f"{theirs / ours:.2f}x" if ours and theirs else "-"
        extras = " ".join(
            f"{key}={value:.4g}" if isinstance(value, float) else f"{key}={value}"
            for key, value in case.items()
            if key not in _STANDARD_KEYS
        )
        rows.append((name, duration(ours), duration(theirs), ratio, peer or "-", extras))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<>>><<", widths, strict=True)
        ).rstrip()
        for row in rows
    )


def main():
    parser = argparse.ArgumentParser(prog="dev.py bench", description="Time Plumbline and peers.")
    parser.add_argument("name", nargs="?", choices=benchmark_names(), help="default: all")
    parser.add_argument("--json", action="store_true", help="print one JSON list")
    parser.add_argument("--record", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.record:
        record(arguments.name, arguments.record)
        return
    cases, failed = measure([arguments.name] if arguments.name else benchmark_names())
    print(json.dumps(cases, indent=1) if arguments.json else as_table(cases))
    if failed:
        sys.exit(f"These benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
