"""`y ~ x1 + … + x5 + g`, in process and from CSV to summary, beside R, gretl, statsmodels."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from model.regression.fit import fit_model
from model.regression.results import glance, tidy
from model.specification import Loss, Specification
from tests.benchmarks.tables import csv_path, make_table
from tests.benchmarks.timing import PLUMBLINE, best_of, time_process

FORMULA = "y ~ x1 + x2 + x3 + x4 + x5 + g"
R_READ = 'd <- read.csv(commandArgs(TRUE)[1], colClasses = c(rep("numeric", 6), "factor"))'
STATSMODELS = (
    "import sys, pandas, statsmodels.formula.api as smf; "
    f"print(smf.ols('{FORMULA}', pandas.read_csv(sys.argv[1])).fit().summary())"
)
GRETL = 'open "{path}" --quiet\nols y const x1 x2 x3 x4 x5 dummify(g)\n'


def ours(table, loss=Loss.SQUARED):
    fit = fit_model(table, Specification(FORMULA, loss=loss))
    return tidy(fit), glance(fit), fit.notes


def r_seconds(call, rows, batch=1):
    """None without R, or without a package that the call needs."""
    if not shutil.which("Rscript"):
        return None
    timed = f"system.time(for (i in 1:{batch}) {call})[['elapsed']]"
    script = f"{R_READ}; cat(min(replicate(2, {timed})) / {batch})"
    done = subprocess.run(["Rscript", "-e", script, csv_path(rows)], capture_output=True, text=True)
    return None if done.returncode else float(done.stdout)


def in_process(rows):
    import pandas
    import statsmodels.formula.api as smf

    table, frame = make_table(rows), pandas.read_csv(csv_path(rows))
    row = {"case": f"fit/in-process/{rows}", "ours_s": best_of(lambda: ours(table), 9)}
    peers = {
        "R summary(lm())": r_seconds(f"summary(lm({FORMULA}, d))", rows, max(1, 100_000 // rows)),
        "statsmodels": best_of(lambda: smf.ols(FORMULA, frame).fit().summary(), 2),
    }
    return beside_fastest(row, peers)


def whole_process(rows):
    """The largest file goes once, to the peer that is fastest on large files if it is there."""
    path, large = csv_path(rows), rows > 5_000_000
    cost = time_process([*PLUMBLINE, "fit", path, FORMULA])
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder) / "fit.inp").write_text(GRETL.format(path=path))
        commands = {
            "gretl": ["gretlcli", "-b", script],
            "statsmodels": [sys.executable, "-c", STATSMODELS, path],
            "R": ["Rscript", "-e", f"{R_READ}; summary(lm({FORMULA}, d))", path],
        }
        names = [name for name, command in commands.items() if shutil.which(command[0])]
        peers = {
            name: time_process(commands[name], 1 if large else 2, cwd=folder).seconds
            for name in (names[:1] if large else names)
        }
    row = {"case": f"fit/process/{rows}", "ours_s": cost.seconds, "peak_mb": cost.peak_mb}
    return beside_fastest(row, peers)


def absolute_loss(rows):
    table = make_table(rows)
    row = {"case": f"fit/absolute/{rows}", "ours_s": best_of(lambda: ours(table, Loss.ABSOLUTE), 3)}
    call = f"suppressWarnings(quantreg::rq({FORMULA}, data = d, method = 'pfn'))"
    return beside_fastest(row, {"R quantreg (pfn)": r_seconds(call, rows)})


def beside_fastest(row, peers):
    timed = {name: seconds for name, seconds in peers.items() if seconds is not None}
    peer = min(timed, key=timed.get, default=None)
    return row | {"peer": peer, "peer_s": timed.get(peer), "peers": timed}


def cases():
    yield from map(in_process, (10_000, 1_000_000))
    yield absolute_loss(1_000_000)
    yield from map(whole_process, (100, 1_000_000, 10_000_000))
