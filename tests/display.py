"""A real display for benchmarks and for tests that drive the app from outside."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def virtual_display(*xvfb_options):
    """Yields an environment whose DISPLAY is a new Xvfb screen, which ends with the block."""
    if not shutil.which("Xvfb"):
        raise RuntimeError("This needs Xvfb. On Debian or Ubuntu, install the xvfb package.")
    screen = ["-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset", *xvfb_options]
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            number = int(server.stdout.readline())  # Written once it accepts clients.
            yield os.environ | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def new_user(folder):
    """Environment variables under which the app neither reads nor changes the user's settings."""
    return {f"XDG_{kind}_HOME": os.path.join(folder, kind) for kind in ("CONFIG", "DATA", "STATE")}


@contextmanager
def display_environment():
    """Yields an environment with the user's display, or with a virtual one if there is none."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}
    else:
        with virtual_display() as environment:
            yield environment
