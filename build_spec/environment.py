"""The virtual environment and the pinned packages in it."""

import os
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

from build_spec import ROOT, system_packages
from build_spec.chatter import say, succeeds

FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "build_spec" / "constraints.txt"


def requirements(group: str = "run") -> list[str]:
    """What the app needs, plus a dependency group of pyproject.toml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    extra = [] if group == "run" else project["dependency-groups"][group]
    return [*project["project"]["dependencies"], *extra]


def prepare(group: str = "run") -> Path:
    """The environment's Python, with `requirements(group)` installed."""
    wanted = requirements(group)
    record = "\n".join([*wanted, CONSTRAINTS.read_text("utf-8")])
    # Written last, so an interrupted set-up is taken up again by the next run.
    receipt = FOLDER / f"installed-for-{group}.txt"
    try:
        if not _can("import sys; sys.exit(sys.version_info < (3, 11))"):
            _create()
        if not receipt.exists() or receipt.read_text("utf-8") != record:
            _install(wanted)
            receipt.write_text(record, "utf-8")
    except OSError as error:
        sys.exit(f"Can't set up {FOLDER}: {error.strerror or error}.")
    return PYTHON


def _can(code: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def _create() -> None:
    say(f"Creating a virtual environment in {FOLDER}")
    if not succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", FOLDER):
        sys.exit(f"Can't create {FOLDER}. Copy the project to a folder that you can write to.")


def _add_pip() -> None:
    """Debian and Ubuntu ship Python without ensurepip, and often without pip."""
    if not find_spec("ensurepip"):
        outer_pip = (sys.executable, "-m", "pip", "--python", PYTHON)
        if find_spec("pip") and succeeds(*outer_pip, "install", "--quiet", "pip"):
            return
        system_packages.provide([f"python3.{sys.version_info.minor}-venv"])
    if not succeeds(PYTHON, "-m", "ensurepip"):
        sys.exit("This Python has neither ensurepip nor pip. Install one, then try again.")


def _install(wanted: list[str]) -> None:
    if not _can("import pip"):
        _add_pip()
    say(f"Installing into {FOLDER}, as pinned in {CONSTRAINTS.name}: {', '.join(wanted)}")
    options = ("--quiet", "--disable-pip-version-check", "--constraint", CONSTRAINTS)
    if not succeeds(PYTHON, "-m", "pip", "install", *options, *wanted):
        sys.exit("The packages could not be installed; pip's message is above.")
