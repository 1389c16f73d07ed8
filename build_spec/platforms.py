"""How Windows and macOS are told the app's name, icon, version and file types."""

import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from ui import __version__
from ui.files.desktop_entry import OWN_SUFFIXES
from ui.files.resources import RESOURCES
from ui.files.source import DATA_SUFFIXES

IDENTIFIER = "app.plumbline.Plumbline"
_ICON_FORMATS = {"win32": ("ico", 256), "darwin": ("icns", 512)}


def icon(folder: Path, platform: str = sys.platform) -> str | None:
    """Writes the icon in the platform's own format. A Linux executable holds none."""
    if platform not in _ICON_FORMATS:
        return None
    suffix, side = _ICON_FORMATS[platform]
    path = str(folder / f"plumbline.{suffix}")
    image = QImage(str(RESOURCES / "icons" / "plumbline.png"))
    if not image.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation).save(path):
        sys.exit(f"Can't write {path}.")
    return path


def windows_version() -> object:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    strings = {
        "ProductName": "Plumbline",
        "FileDescription": "Plumbline",
        "ProductVersion": __version__,
        "FileVersion": __version__,
    }
    table = info.StringTable("080904B0", [info.StringStruct(*pair) for pair in strings.items()])
    british_unicode = info.VarStruct("Translation", [0x0809, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([british_unicode])],
    )


def macos_info() -> dict[str, Any]:
    """Finder sends a file-open event only for the types listed here."""

    def document_type(name: str, suffixes: tuple[str, ...], role: str, rank: str) -> object:
        return {
            "CFBundleTypeName": name,
            "CFBundleTypeExtensions": [suffix[1:] for suffix in suffixes],
            "CFBundleTypeRole": role,
            "LSHandlerRank": rank,
        }

    return {
        "CFBundleIdentifier": IDENTIFIER,
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            document_type("Plumbline file", OWN_SUFFIXES, "Editor", "Owner"),
            document_type("Data file", DATA_SUFFIXES, "Viewer", "Alternate"),
        ],
    }
