"""These tests run the built app as a separate program, and see only what a user would."""

import os
import subprocess
import sys

import pytest

from build_spec import ROOT
from build_spec.freeze import COMMAND
from tests.display import new_user
from tests.smoke.desktop import PATIENCE_S, new_desktop
from tests.smoke.user import User

OUTSIDE_INFLUENCES = ("QT_", "XDG_", "PYTHON", "DISPLAY", "WAYLAND_", "DESKTOP_", "KDE_", "GNOME_")


def pytest_addoption(parser):
    parser.addoption("--source", action="store_true", help="try main.py, not the app in dist/")


@pytest.fixture(scope="session")
def command(pytestconfig):
    if pytestconfig.getoption("source"):
        return [sys.executable, ROOT / "main.py"]
    if not COMMAND.exists():
        pytest.exit(f"There is no {COMMAND}. `python3 build_spec/dev.py smoke` builds it.", 1)
    return [COMMAND]


@pytest.fixture
def home(tmp_path):
    """Where the app starts, and where its file dialogs open."""
    (folder := tmp_path / "Zoë at home").mkdir()
    return folder


@pytest.fixture
def environment(home):
    """A new user's, with no display, and no session bus to bring up the desktop's own dialogs."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(OUTSIDE_INFLUENCES)}
    return kept | new_user(home) | {"HOME": str(home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}


@pytest.fixture
def plumbline(command, home, environment):
    """Runs a command that must succeed, and gives what it printed."""

    def run(*arguments):
        done = subprocess.run(
            [*command, *arguments],
            cwd=home,
            env=environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_S,
        )
        assert done.returncode == 0, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout

    return run


@pytest.fixture
def scale():
    return 1


@pytest.fixture
def user(command, home, environment, scale, tmp_path):
    """Fails the test if the app logged a fault, and leaves a picture of the screen."""
    if sys.platform != "linux":
        pytest.skip("The window is driven through X11.")
    with new_desktop(tmp_path, environment, scale) as desktop:
        user = User(desktop, command, home)
        try:
            yield user
            desktop.photograph(tmp_path / "last-screen.png")
        finally:
            user.kill()
    assert not user.faults(), user.faults()
