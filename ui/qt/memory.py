"""Collects garbage on the window's thread, and gives a closed table's memory back."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, Qt, QTimer

from ui.qt.window import Window

SWEEP_MS = 200
"""Long enough for Qt to have deleted the old views."""


def collect_on_a_timer(owner: QObject) -> None:
    """Python would collect on any thread, and Qt's objects must die on this one."""
    gc.disable()
    timer = QTimer(owner, interval=1_000)
    timer.timeout.connect(_collect_if_due)
    timer.start()


def sweep_after_closing(window: Window) -> None:
    def sweep() -> None:
        gc.collect()
        window.document.worker.run(timer, "", _return_free_pages, lambda _: None, grace=0)

    # By then Qt and the plots are imported, and no collection need look at them again.
    window.opener.started.connect(gc.freeze, Qt.ConnectionType.SingleShotConnection)
    timer = QTimer(window, singleShot=True, interval=SWEEP_MS)
    timer.timeout.connect(sweep)
    window.document.opened.connect(timer.start)


def _collect_if_due() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    if due := [age for age in range(3) if counts[age] > thresholds[age]]:
        gc.collect(max(due))


def _return_free_pages() -> None:
    """glibc keeps freed arrays of up to 32 MB, which is a column of four million rows."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
