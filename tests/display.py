"""A real display for benchmarks and for tests that drive the app from outside."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def virtual_display():
    """Yields an environment whose DISPLAY is a new Xvfb screen, which ends with the block."""
    if not shutil.which("Xvfb"):
        raise RuntimeError("This needs Xvfb. On Debian or Ubuntu, install the xvfb package.")
    screen = ["-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            number = int(server.stdout.readline())  # Written once it accepts clients.
            yield os.environ | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


@contextmanager
def display_environment():
    """Yields an environment with the user's display, or with a virtual one if there is none."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}
    else:
        with virtual_display() as environment:
            yield environment
