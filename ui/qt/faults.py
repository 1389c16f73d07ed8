"""An unexpected exception is logged and shown, and the app goes on."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QTimer

from model.errors import PlumblineError
from ui.qt import places
from ui.qt.window import Window


def catch_faults(window: Window) -> None:
    def caught(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        text = str(error)
        if not isinstance(error, PlumblineError):
            text = (
                f"Plumbline ran into a fault of its own ({kind.__name__}: {error}). "
                f"Your work is still open. {_log(error)}"
            )
        # Later and once, since the fault may be in a paint that the banner itself sets off.
        QTimer.singleShot(0, window, lambda: show(text))

    def show(text: str) -> None:
        if window.banner.text != text:
            window.banner.problem(text)

    sys.excepthook = caught


def _log(error: BaseException) -> str:
    folder = places.data_folder()
    path = folder / "plumbline.log"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=500_000, backupCount=1, encoding="utf-8")
    except OSError:
        return "The details could not be logged."
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log = logging.Logger("plumbline")
    log.addHandler(handler)
    log.error("Unexpected exception", exc_info=error)
    handler.close()
    return f"The details are in {path}."
