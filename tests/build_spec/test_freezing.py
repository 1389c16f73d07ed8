"""The parts of the build that can be checked without running PyInstaller."""

import hashlib
import os
import plistlib
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import PySide6
import pytest

from build_spec import ROOT, audit, elf, freeze, licences, platforms, trimming

needs_objdump = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("objdump"), reason="needs Linux and objdump"
)
QT = Path(PySide6.__file__).parent / "Qt"


@pytest.mark.parametrize(
    "name",
    [
        "PySide6/Qt/lib/libQt6Gui.so.6",
        "PySide6/Qt6Svg.dll",
        "PySide6/Qt/lib/QtCore.framework/Versions/A/QtCore",
        "PySide6/QtWidgets.abi3.so",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/plugins/styles/qmodernwindowsstyle.dll",
        "resources/samples/galton.csv",
    ],
)
def test_each_platform_keeps_what_it_needs(name):
    assert trimming.is_used(name)


@pytest.mark.parametrize(
    "name",
    [
        "PySide6/Qt/lib/libQt6Network.so.6",
        "PySide6/Qt6VirtualKeyboard.dll",
        "PySide6/Qt/lib/QtQuick.framework/Resources/Info.plist",
        "QtQuick",
        "PySide6/Qt/plugins/platformthemes/libqgtk3.so",
        "PySide6/Qt/plugins/platforms/libqvnc.so",
        "PySide6/translations/qt_de.qm",
        "PySide6/opengl32sw.dll",
    ],
)
def test_the_rest_of_qt_is_dropped(name):
    assert not trimming.is_used(name)


@needs_objdump
def test_a_library_stays_only_if_something_kept_links_to_it():
    plugin = "plugins/imageformats/libqsvg.so"
    entries = [
        (f"PySide6/Qt/{name}", str(QT / name), "BINARY")
        for name in (plugin, "lib/libQt6Svg.so.6", "lib/libQt6XcbQpa.so.6")
    ]
    entries += [
        ("libz.so.1", "never read", "BINARY"),
        ("libQt6Svg.so.6", "PySide6/Qt/lib/libQt6Svg.so.6", "SYMLINK"),
    ]
    assert trimming.needed(entries) == entries[:2]


@needs_objdump
def test_the_audit_names_each_fault(tmp_path, monkeypatch):
    (tmp_path / "_internal").mkdir()
    assert audit.faults(tmp_path) == []
    monkeypatch.setattr(audit, "LARGEST_MB", 0)
    for name in ("libreadline.so.8", "_internal/scipy", "Read.me", "read.me", "a:b"):
        (tmp_path / name).touch()
    (tmp_path / "link").symlink_to("a:b")
    shutil.copy(QT / "lib" / "libQt6Svg.so.6", tmp_path)
    report = "\n".join(audit.faults(tmp_path))
    for fault in (
        "libreadline.so.8 is under the GPL",
        "scipy is only for development",
        "the limit is 0",
        "link is a symbolic link",
        "Read.me can't be stored",
        "a:b can't be stored",
        "needs libQt6Core.so.6",
    ):
        assert fault in report
    assert "needs libc.so" not in report


def test_glibc_versions_compare_as_numbers(monkeypatch):
    headers = "Version References:\n 0x0d 0x00 05 GLIBC_2.9\n GLIBC_2.34\n GLIBCXX_3.4.29\n"
    monkeypatch.setattr(elf, "_headers", lambda path: headers)
    assert elf.oldest_glibc(Path("any")) == (2, 34)


@pytest.mark.parametrize(
    ("licence", "refused"),
    [
        ("GPL-3.0-only", True),
        ("MIT AND AGPL-3.0-or-later", True),
        ("GNU General Public License v2 (GPLv2)", True),
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("GPL-3.0-or-later WITH GCC-exception-3.1", False),
        ("BSD-3-Clause", False),
    ],
)
def test_a_package_is_refused_only_if_the_gpl_is_its_only_choice(licence, refused):
    assert licences.is_gpl_only(licence) is refused


def test_licences_are_gathered_for_just_the_packages_in_the_app(tmp_path):
    entries = [("pandas.core", "", "PYMODULE"), ("PySide6/QtCore.abi3.so", "", "EXTENSION")]
    licences.gather(entries, tmp_path)
    listed = [line.split()[0] for line in (tmp_path / "INDEX.txt").read_text().splitlines()]
    assert listed == ["pandas", "PySide6_Essentials", "Python"]
    assert "BSD" in (tmp_path / "pandas" / "LICENSE").read_text("utf-8")
    assert "LESSER GENERAL PUBLIC" in (tmp_path / "LGPL-3.0.txt").read_text()


def test_the_archive_holds_the_app_and_matches_its_checksum(tmp_path):
    (tmp_path / "plumbline").mkdir()
    (tmp_path / "plumbline" / "file").write_text("content")
    archive = freeze.pack(tmp_path / "plumbline")
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert Path(f"{archive}.sha256").read_text() == f"{digest}  {archive.name}\n"
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as packed:
            assert packed.read("plumbline/file") == b"content"
    else:
        with tarfile.open(archive) as packed:
            assert packed.extractfile("plumbline/file").read() == b"content"


@pytest.mark.parametrize(("platform", "magic"), [("win32", b"\0\0\1\0"), ("darwin", b"icns")])
def test_the_icon_is_written_in_each_platforms_format(platform, magic, tmp_path, qapp):
    assert Path(platforms.icon(tmp_path, platform)).read_bytes().startswith(magic)


def test_macos_is_told_of_projects_and_data_files():
    own, data = plistlib.loads(plistlib.dumps(platforms.macos_info()))["CFBundleDocumentTypes"]
    assert "plumb" in own["CFBundleTypeExtensions"]
    assert "csv" in data["CFBundleTypeExtensions"]
    assert data["LSHandlerRank"] == "Alternate"


def test_pyqtgraph_draws_with_the_stand_ins_for_opengl():
    drawing = """
import build_spec.frozen_start, pyqtgraph
pyqtgraph.mkQApp()
plot = pyqtgraph.PlotWidget(background="w")
plot.plot([0, 0], pen=pyqtgraph.mkPen("#ff0000", width=9))
image = plot.grab().toImage()
print(*(image.pixelColor(image.width() // 2, y).name() for y in range(image.height())))
"""
    command = [sys.executable, "-c", drawing]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    assert b"#ff0000" in subprocess.check_output(command, cwd=ROOT, env=environment)
