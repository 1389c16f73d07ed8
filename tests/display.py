"""A real display for benchmarks and for tests that drive the app from outside."""

import os
import shutil
import struct
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np


@contextmanager
def virtual_display(*xvfb_options, size="1920x1080"):
    """Yields an environment whose DISPLAY is a new Xvfb screen, which ends with the block."""
    if not shutil.which("Xvfb"):
        raise RuntimeError("This needs Xvfb. On Debian or Ubuntu, install the xvfb package.")
    screen = ["-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset", *xvfb_options]
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            number = int(server.stdout.readline())  # Written once it accepts clients.
            yield os.environ | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def live_pixels(folder):
    """The screen of an Xvfb given `-fbdir folder`. Its file is XWD, with the pixels at the end."""
    framebuffer = Path(folder, "Xvfb_screen0")
    with framebuffer.open("rb") as stream:
        width, height = struct.unpack(">16x2I", stream.read(24))
    offset = framebuffer.stat().st_size - 4 * width * height
    return np.memmap(framebuffer, np.uint32, "r", offset, (height, width))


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
