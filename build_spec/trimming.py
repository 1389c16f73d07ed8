"""Which of the files that PyInstaller finds really go into the app."""

import re
import subprocess
import sys
from pathlib import Path, PurePath

from build_spec import elf

Entry = tuple[str, str, str]
"""A row of PyInstaller's table of contents: name in the app, source, kind."""

# Optional imports of pandas, xarray and pyqtgraph, which the tests' environment would satisfy.
DEVELOPMENT_ONLY = [
    *("scipy", "statsmodels", "patsy", "formulaic", "mpmath", "matplotlib", "numba", "pyarrow"),
    *("openpyxl", "odf", "defusedxml", "pytest", "_pytest", "pygments", "rich", "mypy"),
    *("setuptools", "pkg_resources", "_distutils_hack", "pip"),
]
UNUSED_MODULES = [
    *DEVELOPMENT_ONLY,
    *("readline", "curses", "dbm", "sqlite3", "_uuid", "tkinter", "pydoc_data"),
    *("ssl", "_ssl", "_hashlib"),  # hashlib has its own digests for when OpenSSL is absent.
    *("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),  # See frozen_start.py.
    *("numpy.f2py", "numpy.testing", "numpy._core._multiarray_tests", "xarray.tests"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtNetwork", "PySide6.QtTest"),
]

QT_MODULES = {
    *("Core", "Gui", "Widgets", "Svg"),
    *("DBus", "XcbQpa", "WaylandClient", "WlShellIntegration"),
}
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:$|\.so|\.dll|\.framework)")
_QT_PLUGIN = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\."
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell"
    r"|styles/|iconengines/|imageformats/(lib)?qsvg"
)
_UNUSED_FILE = re.compile(r"PySide6/(Qt/)?translations/|opengl32sw\.dll|peegee_.*\.png")

# Every Linux desktop has these, and its own copies match its drivers, fonts and settings.
DESKTOP_LIBRARY = re.compile(
    r"ld-linux|lib(c|m|dl|rt|util|pthread|stdc\+\+|gcc_s|z|zstd|GL|EGL|X11|X11-xcb|xcb|Xau|Xdmcp"
    r"|wayland-\w+|fontconfig|freetype|expat|glib-2\.0|gthread-2\.0|dbus-1)\.so"
)


def needed(entries: list[Entry]) -> list[Entry]:
    entries = [entry for entry in entries if is_used(entry[0])]
    if sys.platform != "linux":
        return entries
    # PyInstaller's links only repeat libraries that each binary finds by its own search path.
    entries = [entry for entry in entries if entry[2] != "SYMLINK"]
    return _without_orphans(entries)


def is_used(name: str) -> bool:
    name = PurePath(name).as_posix()
    if name.startswith("PySide6/") and "/plugins/" in name:
        return bool(_QT_PLUGIN.search(name))
    if library := _QT_LIBRARY.search(name):
        return library[1] in QT_MODULES
    return not _UNUSED_FILE.search(name)


def _without_orphans(entries: list[Entry]) -> list[Entry]:
    """Drops the desktop's libraries, and those that only they or a dropped plugin asked for."""

    def is_library(entry: Entry) -> bool:
        name, _, kind = entry
        opened_by_name = "/plugins/" in name or name.startswith("libpython")
        return kind == "BINARY" and PurePath(name).name.startswith("lib") and not opened_by_name

    unclaimed = {PurePath(entry[0]).name: entry for entry in entries if is_library(entry)}
    kept = [entry for entry in entries if not is_library(entry)]
    for _, source, kind in kept:  # The list grows as libraries are claimed.
        if kind != "DATA":
            for name in elf.needed_libraries(Path(source)):
                if name in unclaimed and not DESKTOP_LIBRARY.match(name):
                    kept.append(unclaimed.pop(name))
    return kept


def stripped(entry: Entry, scratch: Path) -> Entry:
    """Takes out debugging symbols, except from a wheel's library whose search path was patched in
    afterwards, which stripping can corrupt."""
    name, source, kind = entry
    if sys.platform != "linux" or kind == "DATA":
        return entry
    if ".libs/" in name or (elf.has_search_path(Path(source)) and "site-packages" in source):
        return entry
    copy = scratch / "stripped" / name
    copy.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
    return name, str(copy), kind
