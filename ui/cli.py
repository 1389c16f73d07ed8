"""The command line: chooses a command, and turns what goes wrong into a plain message."""

import errno
import io
import os
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path

from model.errors import PlumblineError
from ui import __version__
from ui.text.terminal import STAND_INS, error_text

COMMANDS = {
    "fit": "fit a model with no display, and print or export the results",
    "grade": "mark a folder of hand-ins",
    "install-desktop": (
        "add Plumbline to your Linux application menu and open its files with a double-click"
    ),
}
FIXABLE, INTERRUPTED = 2, 130


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # A windowed build on Windows has neither.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its legacy code page, which other programs don't expect.
            piped = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if piped else None, errors=STAND_INS)


def _open_window(namespace: Namespace) -> int:
    from ui.qt.app import run

    return run(namespace.file)


def _command_parser(name: str) -> ArgumentParser:
    """Only the command that was asked for is imported."""
    if name == "fit":
        from ui.cli_fit import add_arguments, run
    elif name == "grade":
        from ui.cli_grade import add_arguments, run
    else:
        from ui.cli_desktop import add_arguments, run
    parser = ArgumentParser(prog=f"plumbline {name}", description=COMMANDS[name])
    add_arguments(parser)
    parser.set_defaults(run=run)
    return parser


def _parse(arguments: Sequence[str]) -> Namespace:
    if arguments and arguments[0] in COMMANDS:
        return _command_parser(arguments[0]).parse_args(arguments[1:])
    listed = "".join(f"\n  {name:17}{purpose}" for name, purpose in COMMANDS.items())
    parser = ArgumentParser(
        prog="plumbline",
        usage="plumbline [FILE]\n       plumbline COMMAND ...",
        description="Drag a line through your data, then fit least squares.",
        epilog=f"commands (each has its own --help):{listed}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="data, project or lab")
    parser.add_argument("--version", action="version", version=f"Plumbline {__version__}")
    parser.set_defaults(run=_open_window)
    if len(arguments) > 1 and "~" in arguments[1][1:]:
        parser.error('to fit a model, write: plumbline fit FILE "y ~ x"')
    return parser.parse_args(arguments)


def _complain(message: str) -> int:
    print(f"plumbline: {message}", file=sys.stderr)
    return FIXABLE


def run(arguments: Sequence[str]) -> int:
    """The exit status: 0, or 2 for anything that the user can fix."""
    _prepare_streams()
    try:
        namespace = _parse(arguments)
        status: int | None = namespace.run(namespace)
        sys.stdout.flush()
    except PlumblineError as error:
        return _complain(error_text(error))
    except MemoryError:
        return _complain("There isn't enough memory for this. Try fewer rows or fewer terms.")
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        closed = error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL)
        if not closed and error.errno != errno.ENOSPC:
            raise
        # What is still buffered would fail again, noisily, as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if closed else _complain(f"Can't write the output: {error.strerror}.")
    return status or 0
