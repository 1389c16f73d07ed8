import os
import shutil
import subprocess
import sys

import pytest

from model.errors import PlumblineError
from ui.files.desktop_entry import (
    MEDIA_TYPE,
    OWN_SUFFIXES,
    install_desktop_entry,
    remove_desktop_entry,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


def test_removal_takes_away_what_was_installed_and_nothing_else(home):
    written = install_desktop_entry()
    neighbour = home / "applications" / "other.desktop"
    neighbour.touch()
    assert install_desktop_entry() == written
    assert remove_desktop_entry() == written
    assert not list(home.rglob("*plumbline*"))
    assert neighbour.exists()
    assert remove_desktop_entry() == []


def test_a_folder_that_cannot_be_made_is_named(home):
    home.touch()
    with pytest.raises(PlumblineError, match=r"Can't create “.*share"):
        install_desktop_entry()


@needs("update-mime-database")
def test_only_our_own_files_are_claimed(home):
    install_desktop_entry()
    globs = (home / "mime" / "globs").read_text().splitlines()
    claimed = {line for line in globs if not line.startswith("#")}
    assert claimed == {f"{MEDIA_TYPE}:*{suffix}" for suffix in OWN_SUFFIXES}


@needs("desktop-file-validate")
def test_the_entry_is_valid():
    done = subprocess.run(
        ["desktop-file-validate", install_desktop_entry()[-1]], capture_output=True
    )
    assert (done.returncode, done.stdout) == (0, b"")


@needs("gio")
@pytest.mark.parametrize("folder", ["Année 2 maths", 'a "b" $HOME `c` \\d', "100%f"])
def test_glib_launches_the_app_from_an_awkward_folder(folder, tmp_path, monkeypatch):
    app = tmp_path / folder / "plumbline"
    app.parent.mkdir()
    app.write_text('#!/bin/sh\nprintf "%s|" "$@"\n')
    app.chmod(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(app))
    project = tmp_path / "my work.plumb"
    environment = os.environ | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    command = ["gio", "launch", install_desktop_entry()[-1], project]
    assert subprocess.check_output(command, env=environment, text=True) == f"{project}|"
