"""Everything that `dev.py test` runs."""

import os
import subprocess
import sys
from pathlib import Path

from build_spec import ROOT
from build_spec.chatter import say

# import-linter has no `python -m` form, and a console script breaks when its folder is moved.
_LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"


def run_all(python: Path, pytest_arguments: list[str]) -> int:
    """Runs every check even if one fails, so that one run shows all there is to fix."""
    # Starting workers costs more than it saves on a few chosen tests.
    pytest_arguments = pytest_arguments or ["--numprocesses=2", "--dist=worksteal"]
    steps = {
        "ruff check": ["-m", "ruff", "check", "."],
        "ruff format": ["-m", "ruff", "format", "--check", "."],
        "mypy": ["-m", "mypy"],
        "import-linter": ["-c", _LINT_IMPORTS, "--no-logo"],
        "pytest": ["-m", "pytest", *pytest_arguments],
    }
    environment = {"QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1", **os.environ}
    if sys.platform == "win32":  # Offscreen, Qt doesn't look for the system's fonts.
        environment.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
    failed = []
    for name, arguments in steps.items():
        say(f"== {name}")
        if subprocess.call([python, *arguments], cwd=ROOT, env=environment):
            failed.append(name)
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0
