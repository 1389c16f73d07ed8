"""A private X11 desktop: its keyboard, mouse, clipboard and pixels."""

import shlex
import subprocess
import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtGui import QImage

from tests.display import live_pixels, virtual_display

PATIENCE_S = 90
"""Only a failure waits this long."""
WIDTH, HEIGHT = 1366, 768
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
# Openbox's usual bindings hold each click back for a moment, and a later move can overtake it.
NO_BINDINGS = (
    '<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>'
)


def wait_for(what, look):
    """The first true result of `look()`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return found


@contextmanager
def new_desktop(folder, environment, scale):
    size, ready = f"{WIDTH * scale}x{HEIGHT * scale}", folder / "ready"
    with virtual_display("-fbdir", folder, "-nocursor", size=size) as display:
        environment = environment | {"DISPLAY": display["DISPLAY"], "QT_SCALE_FACTOR": str(scale)}
        (settings := folder / "openbox.xml").write_text(NO_BINDINGS)
        manager = ["openbox", "--sm-disable", "--config-file", settings]
        manager += ["--startup", shlex.join(["touch", str(ready)])]
        with subprocess.Popen(manager, env=environment, **QUIET) as openbox:
            try:
                wait_for("the window manager", ready.exists)
                yield Desktop(environment, live_pixels(folder), scale)
            finally:
                openbox.kill()


class Desktop:
    def __init__(self, environment, pixels, scale):
        self.environment, self._pixels, self.scale = environment, pixels, scale
        self.park()

    def _run(self, *command):
        command = list(map(str, command))
        return subprocess.run(
            command, env=self.environment, capture_output=True, timeout=PATIENCE_S
        )

    def _act(self, *arguments):
        self._run("xdotool", *arguments).check_returncode()

    def keys(self, *names):
        self._act("key", *names)

    def type(self, text):
        self._act("type", text)

    def move(self, across, down):
        self._act("mousemove", round(across), round(down))

    def park(self):
        """On the title bar, where the pointer lights nothing up and sets off no tooltip."""
        self.move(WIDTH / 4, 0)

    def press(self):
        self._act("mousedown", 1)

    def release(self):
        self._act("mouseup", 1)
        self.park()

    def click(self, across, down):
        self.move(across, down)
        self.press()
        self.release()

    def title(self):
        """Of the window that has the keyboard."""
        found = self._run("xdotool", "getwindowfocus", "getwindowname")
        return found.stdout.decode(errors="replace").strip()

    def windows(self):
        """Those on show. A menu is a window too."""
        return set(self._run("xdotool", "search", "--onlyvisible", "--class", ".").stdout.split())

    def clipboard(self, kind="UTF8_STRING"):
        return self._run("xclip", "-selection", "clipboard", "-out", "-target", kind).stdout

    def copy(self, text):
        """xclip stays behind to own the clipboard, until that is taken or the display ends."""
        xclip = ["xclip", "-selection", "clipboard"]
        subprocess.run(xclip, input=text.encode(), env=self.environment, check=True, **QUIET)
        wait_for("the clipboard", lambda: self.clipboard() == text.encode())

    def picture(self):
        """Each pixel as 0xRRGGBB."""
        return np.array(self._pixels) & 0xFFFFFF

    def photograph(self, path):
        pixels = self.picture() | 0xFF000000
        QImage(pixels.data, *pixels.shape[::-1], QImage.Format.Format_RGB32).save(str(path))
