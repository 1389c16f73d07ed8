"""What Linux must supply beyond Python, by its Debian and Ubuntu package names."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

from build_spec.chatter import say, succeeds

QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}


def for_qt() -> list[str]:
    """Like the other `for_` functions, lists only the packages that are missing."""
    if sys.platform != "linux":
        return []
    missing = [package for library, package in QT_LIBRARIES.items() if not _loads(library)]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing.append("fonts-dejavu-core")
    return missing


def for_virtual_display() -> list[str]:
    return ["xvfb"] if sys.platform == "linux" and not shutil.which("Xvfb") else []


def for_driving() -> list[str]:
    """A display, a window manager (without one, keys go nowhere), a hand and a clipboard."""
    tools = ("openbox", "xdotool", "xclip") if sys.platform == "linux" else ()
    return for_virtual_display() + [tool for tool in tools if not shutil.which(tool)]


def for_freezing() -> list[str]:
    if sys.platform != "linux":
        return []
    missing = [] if shutil.which("objdump") else ["binutils"]
    shared_python = f"libpython3.{sys.version_info.minor}"
    if sys.base_prefix == "/usr" and not _loads(f"{shared_python}.so.1.0"):
        missing.append(shared_python)
    return missing


def provide(packages: list[str]) -> None:
    """Installs them, or says how to. Failure isn't fatal: `fit` needs none of them."""
    if not packages:
        return
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        say(f"Please install your system's equivalents of these Debian packages: {names}")
        return
    say(f"Installing system packages: {names}")
    if not _apt_install(packages):
        say(f"They could not be installed. An administrator can run: apt-get install {names}")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _apt_install(packages: list[str]) -> bool:
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if sys.platform == "linux" and os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        # With no terminal, nobody is there to type a password.
        apt = ["sudo", *apt] if sys.stderr.isatty() else ["sudo", "--non-interactive", *apt]
    # A new machine has no package lists. One unreachable source needn't stop the install.
    succeeds(*apt, "update")
    options = ("--yes", "--no-install-recommends", "--no-remove", "-o", "DPkg::Lock::Timeout=120")
    return succeeds(*apt, "install", *options, *packages)
