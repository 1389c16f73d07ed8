"""Starts Plumbline: the window, or a command."""

import sys


def main() -> int:
    from ui.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
