"""Set-up talks on standard error, so that standard output holds only a command's result."""

import subprocess
import sys
from pathlib import Path


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Runs a set-up step. Standard input is left for the app."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0
