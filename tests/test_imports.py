"""What each part of the app may import. import-linter checks the order of the layers."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SOURCES = [ROOT / "main.py", *(ROOT / "model").rglob("*.py"), *(ROOT / "ui").rglob("*.py")]

# Nothing here reads or writes anything. A deny-list would let a new import through.
MODEL_MAY_IMPORT = (
    *("model", "numpy", "__future__", "abc", "bisect", "calendar", "collections", "contextlib"),
    *("contextvars", "copy", "dataclasses", "datetime", "decimal", "difflib", "enum", "fractions"),
    *("functools", "hashlib", "heapq", "itertools", "math", "operator", "re", "statistics"),
    *("string", "threading", "types", "typing", "unicodedata", "weakref"),
)
QT = ("PySide6", "shiboken6", "pyqtgraph")
NETWORK = (
    *("socket", "socketserver", "ssl", "http", "urllib.request", "ftplib", "smtplib", "poplib"),
    *("imaplib", "xmlrpc", "asyncio", "requests", "urllib3", "httpx", "PySide6.QtNetwork"),
)
DEPENDENCIES = (*QT, "numpy", "pandas", "chardet", "python_calamine", "rdata")


def imported_by(source):
    """Every module that the source names, at the top or inside a function."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=0):
                yield from (f"{module}.{alias.name}" for alias in names)
            case ast.Call(
                func=ast.Name(id=called) | ast.Attribute(attr=called),
                args=[ast.Constant(value=name), *_],
            ) if called in ("import_module", "__import__"):
                yield name


def within(name, *packages):
    return any(name == package or name.startswith(f"{package}.") for package in packages)


def broken_rule(module, name):
    rules = {
        "model is pure": within(module, "model") and not within(name, *MODEL_MAY_IMPORT),
        "only ui.files imports pandas": within(name, "pandas") and not within(module, "ui.files"),
        "only ui.qt imports Qt": within(name, *QT) and not within(module, "ui.qt"),
        "no network": within(name, *NETWORK),
        "nothing imports main": within(name, "main"),
        "only the command line imports itself": name.startswith("ui.cli")
        and not module.startswith(("main", "ui.cli")),
        "only declared dependencies": not within(
            name, "model", "ui", *DEPENDENCIES, *sys.stdlib_module_names
        ),
    }
    return next((rule for rule, broken in rules.items() if broken), None)


def test_the_source_keeps_every_rule():
    faults = []
    for path in SOURCES:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for name in imported_by(path.read_text("utf-8")):
            if rule := broken_rule(module, name):
                faults.append(f"{module} imports {name}: {rule}")
    assert faults == []


@pytest.mark.parametrize(
    ("module", "source", "rule"),
    [
        ("model.ols", "import os", "model is pure"),
        ("model.ols", "def f():\n    from pathlib import Path", "model is pure"),
        ("model.ols", "__import__('scipy')", "model is pure"),
        ("ui.qt.window", "import pandas as pd", "only ui.files imports pandas"),
        ("ui.files.export", "from PySide6.QtGui import QImage", "only ui.qt imports Qt"),
        ("ui.files.export", "from urllib import request", "no network"),
        ("ui.qt.window", "from PySide6 import QtNetwork", "no network"),
        ("ui.cli", "from main import main", "nothing imports main"),
        ("ui.files.export", "import ui.cli_reading", "only the command line imports itself"),
        ("ui.text.grid", "importlib.import_module('scipy.stats')", "only declared dependencies"),
    ],
)
def test_each_rule_catches_a_breach(module, source, rule):
    assert [broken_rule(module, name) for name in imported_by(source)] == [rule]


WATCHED_FIT = """
import runpy, sys
sockets = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and sockets.append(event))
sys.argv = ["main.py", "fit", "resources/samples/mtcars.csv", "mpg ~ wt"]
try:
    runpy.run_path("main.py", run_name="__main__")
finally:
    print(*sockets, *sys.modules, file=sys.stderr)
"""


def test_a_fit_loads_no_qt_and_opens_no_socket():
    done = subprocess.run([sys.executable, "-c", WATCHED_FIT], cwd=ROOT, capture_output=True)
    seen = done.stderr.decode().split()
    assert done.returncode == 0, done.stderr
    assert b"wt" in done.stdout
    assert "numpy" in seen
    assert [name for name in seen if within(name, *QT, "scipy", "statsmodels")] == []
    assert [event for event in seen if event.startswith("socket.")] == []
