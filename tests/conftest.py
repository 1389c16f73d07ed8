import gc
import os
import threading

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As main.py does.


@pytest.fixture(scope="session")
def qapp_cls():
    from PySide6.QtCore import Qt

    from ui.qt.app import Application

    Application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    return Application


@pytest.fixture
def private_folders(tmp_path_factory, monkeypatch):
    """Keeps settings, logs and recovery data out of the real user's folders."""
    from tests.driver import keep_settings_in

    home = tmp_path_factory.mktemp("home")
    monkeypatch.setattr("ui.qt.places.data_folder", lambda: home / "data")
    keep_settings_in(home)
    return home


@pytest.fixture
def launch(qapp, qtbot, private_folders):
    """Makes real windows, and fails the test if one leaves a thread or a window behind."""
    from PySide6.QtCore import QEvent, Qt

    from tests.driver import Driver, show_window
    from ui.qt.theme import theme

    drivers = []

    def start():
        window = show_window()
        drivers.append(Driver(window))
        drivers[-1].settle()
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.window.opener.may_leave = lambda: True
        driver.window.close()
        driver.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if theme.scale != 1:
        theme.set_projector(False)
    if theme.scheme != Qt.ColorScheme.Unknown:
        theme.set_scheme(Qt.ColorScheme.Unknown)
    gc.collect(1)
    assert not [
        each
        for each in qapp.topLevelWidgets()
        if each.isVisible() and not each.inherits("QTipLabel")
    ]
    assert not [each for each in threading.enumerate() if each.name.startswith("plumbline")]


@pytest.fixture
def app(launch):
    return launch()
