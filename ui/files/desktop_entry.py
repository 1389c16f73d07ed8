"""Puts Plumbline in a Linux user's application menu and makes its files open with a double-click.

Data files keep the program they open with now.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from model.errors import PlumblineError
from ui.files.atomic import atomic_write
from ui.files.project import HAND_IN_SUFFIX, LAB_SUFFIX, PROJECT_SUFFIX
from ui.files.resources import RESOURCES

OWN_SUFFIXES = (PROJECT_SUFFIX, LAB_SUFFIX, HAND_IN_SUFFIX)
MEDIA_TYPE = "application/x-plumbline"

_ENTRY = "applications/plumbline.desktop"
_TYPES = "mime/packages/plumbline.xml"
_ICON = "icons/hicolor/scalable/apps/plumbline.svg"


def install_desktop_entry() -> list[Path]:
    """Returns the files written, all in the user's own data folder."""
    home = _data_home()
    contents = {
        home / _ICON: (RESOURCES / "icons" / "plumbline.svg").read_bytes(),
        home / _TYPES: _media_types().encode(),
        home / _ENTRY: _entry().encode(errors="surrogateescape"),
    }
    for path, content in contents.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PlumblineError(f"Can't create “{path.parent}”: {error.strerror}.") from error
        with atomic_write(path) as stream:
            stream.write(content)
    _refresh(home)
    return list(contents)


def remove_desktop_entry() -> list[Path]:
    """Returns the files removed."""
    home = _data_home()
    present = [home / name for name in (_ICON, _TYPES, _ENTRY) if (home / name).exists()]
    for path in present:
        try:
            path.unlink()
        except OSError as error:
            raise PlumblineError(f"Can't remove “{path}”: {error.strerror}.") from error
    if present:
        _refresh(home)
    return present


def _data_home() -> Path:
    if sys.platform in ("win32", "darwin"):
        raise PlumblineError("Desktop entries are for Linux. Use “Open with” on a file instead.")
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local" / "share"


def _entry() -> str:
    command = [sys.executable]
    if not getattr(sys, "frozen", False):
        command.append(str(RESOURCES.parent / "main.py"))
    if "%" in command[0]:  # GLib looks for the program before it turns %% back into %.
        command.insert(0, "env")
    return f"""\
[Desktop Entry]
Type=Application
Name=Plumbline
Comment=Drag a line through your data, then fit least squares
Exec={" ".join(map(_quoted, command))} %f
Icon=plumbline
Terminal=false
Categories=Education;Math;
Keywords=regression;statistics;least squares;
MimeType={MEDIA_TYPE};
StartupWMClass=Plumbline
"""


def _quoted(argument: str) -> str:
    """The Desktop Entry Specification escapes twice: as an argument, then as a string."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return '"' + escaped.replace("\\", "\\\\").replace("\n", "\\n") + '"'


def _media_types() -> str:
    patterns = "".join(f'<glob pattern="*{suffix}"/>' for suffix in OWN_SUFFIXES)
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MEDIA_TYPE}">
    <comment>Plumbline file</comment>
    <icon name="plumbline"/>
    {patterns}
  </mime-type>
</mime-info>
"""


def _refresh(home: Path) -> None:
    """A desktop that lacks one of these tools doesn't read the cache it keeps."""
    tools = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    for tool, folder in tools.items():
        if shutil.which(tool):
            subprocess.run([tool, home / folder], capture_output=True)
