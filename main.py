"""Starts Plumbline: the window, or a command."""

import os
import sys


def main() -> int:
    # The matrices here are thin, so BLAS's threads only spin against the reader and the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from ui.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
