"""Starts Plumbline: the window, or a command."""

import atexit
import gc
import os
import sys


def main() -> int:
    # The matrices here are thin, so BLAS's threads only spin against the reader and the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:2] == ["fit"]:
        gc.disable()  # A run this short only loses time by collecting, at imports and at exit.
        atexit.register(gc.freeze)
    from ui.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
