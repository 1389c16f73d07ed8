import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from ui.files.project_file import read_project
from ui.qt.keeping import recovery

ROOT = Path(__file__).resolve().parents[4]
CRASH = """
import os, sys
from pathlib import Path
from tests.driver import Driver
from PySide6.QtCore import QSettings
from ui.qt import places
from ui.qt.app import Application, build_window
from ui.qt.keeping import recovery

home = Path(sys.argv[1])
places.data_folder, recovery.DELAY_MS = lambda: home / "data", 0
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
application = Application([])
app = Driver(build_window())
app.window.show()
app.sample("mtcars.csv")
for title, suffix in (("Log", "data"), ("Centre", "work")):
    app.menu("Data", title, "hp")
    app.settle(lambda: any(home.rglob(f"*.{suffix}")))
os._exit(0)
"""


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 0)


def work(app):
    app.window.activateWindow()
    app.sample("mtcars.csv")
    app.keys("F6", "Up")
    assert app.window.isWindowModified()


def save(app, path):
    app.answer_file(path)
    app.click("Save")
    app.window.activateWindow()
    app.settle()


def answer(app, text, then=lambda: None):
    def click(box):
        then()
        next(each for each in box.buttons() if each.text() == text).click()

    app.on_dialog(click, QMessageBox)


def kept(home):
    return sorted(path for path in (home / "data" / "recovery").rglob("*") if path.is_file())


def test_a_project_opens_without_its_data_file(app, tmp_path):
    (data := tmp_path / "d.csv").write_text("x,y\n1,2\n2,3\n3,7\n")
    app.open(data)
    app.menu("Data", "Log", "y")
    app.keys("F6", "Up")
    analysis = app.document.analysis
    save(app, tmp_path / "mine")
    assert not app.window.isWindowModified() and "mine.plumb" in app.window.windowTitle()
    data.unlink()
    app.keys("Ctrl+W")
    app.open(tmp_path / "mine.plumb")
    assert app.document.analysis == analysis and len(app.document.table) == 3
    app.keys("F6", "Up", "Ctrl+S")
    assert read_project(tmp_path / "mine.plumb").analysis == app.document.analysis != analysis


def test_looking_is_not_work_and_undo_returns_to_saved(app):
    app.sample("mtcars.csv")
    app.pick("x", "hp")
    app.click("Show best fit")
    app.tab("Explore", "Fit a line")
    assert not app.window.isWindowModified()
    app.keys("F6", "Up")
    assert app.window.isWindowModified()
    app.keys("Ctrl+Z")
    assert app.window.close()


def test_closing_asks_and_each_answer_is_followed(app, tmp_path):
    work(app)
    answer(app, "Cancel")
    assert not app.window.close()
    answer(app, "Save", lambda: app.on_dialog(lambda files: files.reject()))
    assert not app.window.close()
    answer(app, "Don't save")
    app.sample("stars.csv")
    assert app.document.project.source.name == "stars.csv"
    work(app)
    answer(app, "Save", lambda: app.answer_file(tmp_path / "p.plumb"))
    assert app.window.close()
    assert read_project(tmp_path / "p.plumb").analysis.line.yours is not None


def test_a_failed_save_keeps_the_window_and_the_work(app, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    work(app)
    save(app, folder / "p.plumb")
    app.keys("F6", "Up")
    folder.rename(tmp_path / "unplugged")
    answer(app, "Save")
    assert not app.window.close()
    assert "Not saved" in app.window.banner.text and app.window.isWindowModified()


def test_another_kind_of_file_is_never_written_over(app, tmp_path):
    (other := tmp_path / "other.csv").write_text("x\n1\n")
    work(app)
    save(app, other)
    assert other.read_text() == "x\n1\n" and (tmp_path / "other.csv.plumb").exists()


def test_a_project_changed_by_another_copy_is_not_replaced_unasked(app, tmp_path):
    work(app)
    save(app, path := tmp_path / "p.plumb")
    path.write_bytes(b"theirs")
    save(app, tmp_path / "ours.plumb")
    assert path.read_bytes() == b"theirs" and (tmp_path / "ours.plumb").exists()


def test_saving_while_reopening_the_same_project_shows_what_was_saved(app, tmp_path):
    work(app)
    save(app, path := tmp_path / "p.plumb")
    app.keys("F6", "Up")
    latest = app.document.analysis
    answer(app, "Save")
    app.open(path)
    assert app.document.analysis == latest


def test_a_damaged_project_leaves_the_open_work(app, tmp_path):
    work(app)
    (path := tmp_path / "p.plumb").write_bytes(b"PK\x03\x04")
    app.open(path)
    assert "damaged" in app.window.banner.text and app.window.isWindowModified()


def test_recovery_data_is_private_small_per_edit_and_gone_on_a_clean_exit(launch, private_folders):
    first = launch()
    work(first)
    first.settle(lambda: any(private_folders.rglob("*.data")))
    (data,) = private_folders.rglob("*.data")
    before = data.stat()
    first.keys("Up")
    first.settle(lambda: any(private_folders.rglob("*.work")))
    assert (data.stat().st_ino, data.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    if os.name == "posix":
        for path in (data, data.with_suffix(".work"), data.parent, data.parent.parent):
            assert not stat.S_IMODE(path.stat().st_mode) & 0o077
    files, second = kept(private_folders), launch()
    assert not second.window.banner.text
    assert second.window.close() and kept(private_folders) == files
    answer(first, "Don't save")
    assert first.window.close() and kept(private_folders) == []


def test_work_is_offered_after_a_crash_until_it_is_taken(launch, private_folders, tmp_path):
    subprocess.run([sys.executable, "-c", CRASH, private_folders], cwd=ROOT, check=True)
    ignoring, other = launch(), launch()
    assert "unsaved work" in ignoring.window.banner.text and not other.window.banner.text
    assert ignoring.window.close()
    app = launch()
    app.click("Recover it")
    assert app.document.table.names[-2:] == ("log_hp", "hp_centred")
    assert app.window.isWindowModified()
    save(app, tmp_path / "p.plumb")
    app.settle(lambda: not kept(private_folders))
    assert len(read_project(tmp_path / "p.plumb").source.table) == 32


def test_damaged_recovery_data_can_be_deleted(launch, private_folders):
    (folder := private_folders / "data" / "recovery" / "abc").mkdir(parents=True)
    (folder / "1.data").write_bytes(b"")
    app = launch()
    app.click("Recover it")
    assert "damaged" in app.window.banner.text
    app.menu("File", "Recover unsaved work")
    app.click("Delete it")
    assert kept(private_folders) == []


def test_a_home_that_cannot_be_written_stops_nothing(launch, private_folders, tmp_path):
    (private_folders / "data").write_text("not a folder")
    app = launch()
    work(app)
    app.settle(lambda: "can't be recovered" in app.window.banner.text)
    save(app, tmp_path / "p.plumb")
    assert not app.window.isWindowModified()
