"""Keeping."""

from ui.qt.window import Window


def install(window: Window) -> None:
    pass
