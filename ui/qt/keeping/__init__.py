"""Saving, asking about unsaved work, and getting it back after a crash."""

from pathlib import Path

from ui.files.project import PROJECT_SUFFIX, Project
from ui.qt.keeping.keeper import Keeper
from ui.qt.keeping.recovery import Recovery
from ui.qt.window import Window


def install(window: Window) -> None:
    keeper, commands = Keeper(window), window.commands
    window.opener.loaders[PROJECT_SUFFIX] = _load
    commands.menus["File"].addSeparator()
    commands.pin("Save", commands.add("File", "&Save", keeper.save, "Ctrl+S"))
    commands.add("File", "Save &as…", lambda: keeper.save(ask=True), "Ctrl+Shift+S")
    Recovery(window, keeper)


def keeper_of(window: Window) -> Keeper:
    keeper = window.findChild(Keeper)
    assert keeper is not None
    return keeper


def _load(path: Path) -> Project:
    from ui.files.project_file import read_project

    return read_project(path)
