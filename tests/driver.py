"""Works the real window as a person does: by mouse and keys, finding things by their words."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QTabBar,
    QWidget,
)

from ui.files.samples import SAMPLES
from ui.qt import places
from ui.qt.app import Application, build_window
from ui.qt.panels.readout import LiveText
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.handles import LineHandles
from ui.qt.plots.plot import Plot

LEFT = Qt.MouseButton.LeftButton
NO_MODIFIER = Qt.KeyboardModifier.NoModifier


def plain(text):
    """A control's words without its shortcut mark, arrow or ellipsis."""
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&").strip("▾▸⇅… ")


def figure(text):
    return float(text.replace(",", "").replace("−", "-").rstrip("%"))


def keep_settings_in(folder):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def show_window():
    window = build_window()
    window.resize(1366, 740)
    window.show()
    window.activateWindow()
    assert QTest.qWaitForWindowExposed(window)
    return window


@contextmanager
def private_window(platform="offscreen"):
    """For scripts: an application and window that leave the user's own settings alone."""
    Application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    with tempfile.TemporaryDirectory() as home:
        places.data_folder = lambda: Path(home)
        keep_settings_in(home)
        application = Application(["plumbline", *["-platform", platform] * bool(platform)])
        window = show_window()
        try:
            yield window
        finally:
            window.opener.may_leave = lambda: True
            window.close()
            application.processEvents()


class Driver:
    def __init__(self, window):
        self.window = window
        self.document = window.document
        self.clicks = 0

    @property
    def view(self):
        return self.window.view

    def settle(self, until=lambda: True, seconds=60):
        """Waits until no job is running, everything is painted and `until` holds."""
        deadline, quiet = time.monotonic() + seconds, 0
        while quiet < 2:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            quiet = quiet + 1 if not self.document.worker.jobs and until() else 0
            if not quiet:
                assert time.monotonic() < deadline, "the window never settled"
                time.sleep(0.002)

    def open(self, path):
        self.window.opener.open_path(path)
        self.settle()

    def sample(self, file):
        self.menu("Samples", next(sample.title for sample in SAMPLES if sample.file == file))

    def shown(self, kind, within=None):
        return [each for each in (within or self.window).findChildren(kind) if each.isVisible()]

    def find(self, kind, name, within=None):
        """The visible widget with this text, accessible name or object name."""

        def names(widget):
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            return plain(text), plain(widget.accessibleName()), widget.objectName()

        widgets = self.shown(kind, within)
        found = [widget for widget in widgets if plain(name) in names(widget)]
        assert found, f"no {kind.__name__} {name!r} among {[names(each) for each in widgets]}"
        return found[0]

    def words(self, within=None):
        return "\n".join(label.text() for label in self.shown(QLabel, within))

    def live(self, name):
        return self.find(LiveText, name).text()

    def plot(self, name=None):
        return self.find(Plot, name) if name else self.view.plots()[0]

    def grid(self, name):
        return self.find(ResultTable, name).grid

    def press(self, widget, at=None, modifier=NO_MODIFIER):
        assert widget.isEnabled()
        parent = widget.parentWidget()
        while parent and not isinstance(parent, QScrollArea):
            parent = parent.parentWidget()
        if parent:
            parent.ensureWidgetVisible(widget)
        self.clicks += 1
        QTest.mouseClick(widget, LEFT, modifier, widget.rect().center() if at is None else at)
        self.settle()

    def click(self, name, within=None):
        found = self.find(QAbstractButton, name, within)
        self.press(found, QPoint(10, found.height() // 2))

    def tab(self, *titles):
        for title in titles:
            bar, index = next(
                (bar, index)
                for bar in self.shown(QTabBar)
                for index in range(bar.count())
                if plain(bar.tabText(index)) == title
            )
            self.press(bar, bar.tabRect(index).center())

    def pick(self, name, text, within=None):
        """Chooses from a drop-down list, whose name may be cut at a comma."""
        combo = next(
            each
            for each in self.shown(QComboBox, within)
            if name in (each.accessibleName(), each.accessibleName().split(",")[0])
        )
        index = combo.findText(text)
        assert index >= 0, [combo.itemText(each) for each in range(combo.count())]
        self.press(combo)
        items, place = combo.view(), combo.model().index(index, 0)
        items.scrollTo(place)
        at = items.visualRect(place).center()
        # A list ignores a release that comes straight after it opened, unless the pointer moved.
        QTest.mouseMove(items.viewport(), at + QPoint(12, 0))
        QTest.mouseMove(items.viewport(), at)
        self.press(items.viewport(), at)

    def type(self, name, text, within=None):
        field = self.find(QLineEdit, name, within)
        self.press(field)
        self.keys("Ctrl+A", "Del", on=field)
        self.write(text, field)
        self.keys("Return", on=field)

    def write(self, text, on=None):
        for character in text:
            target = on or QApplication.focusWidget()
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, target, Qt.Key.Key_unknown, character, NO_MODIFIER
            )

    def keys(self, *sequences, on=None):
        for sequence in sequences:
            target = on or QApplication.activePopupWidget() or QApplication.focusWidget()
            keys = QKeySequence(sequence)[0]
            QTest.keyClick(target or self.window, keys.key(), keys.keyboardModifiers())
            self.settle()

    def menu(self, name, *path):
        """Clicks through one of the toolbar's menus."""
        button = self.window.commands.buttons[name]
        self.clicks += 1
        button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
        self.choose(*path)

    def choose(self, *path):
        """Clicks through the menu that is open."""
        for title in path:
            QApplication.processEvents()
            menu = QApplication.activePopupWidget()
            assert isinstance(menu, QMenu)
            titles = [plain(action.text()) for action in menu.actions()]
            matching = [i for i, each in enumerate(titles) if each == plain(title)]
            matching += [i for i, each in enumerate(titles) if each.startswith(plain(title))]
            assert matching, titles
            action = menu.actions()[matching[0]]
            assert action.isEnabled(), title
            self.clicks += 1
            QTest.mouseClick(menu, LEFT, NO_MODIFIER, menu.actionGeometry(action).center())
            if action.menu():
                menu.setActiveAction(action)  # A click opens a sub-menu only after a delay.
        self.window.activateWindow()
        self.settle()

    def context_menu(self, widget, *path):
        self.open_context_menu(widget)
        self.choose(*path)

    def open_context_menu(self, widget):
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        at = target.rect().center()
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(target, QContextMenuEvent(reason, at, target.mapToGlobal(at)))

    def on_dialog(self, act, kind=QWidget):
        """Calls `act` with the next modal dialog of this kind, once it is up."""
        timer = QTimer(self.window, interval=5)

        def look():
            if isinstance(dialog := QApplication.activeModalWidget(), kind):
                timer.stop()
                timer.deleteLater()
                try:
                    act(dialog)
                except BaseException:
                    dialog.reject()
                    raise

        timer.timeout.connect(look)
        timer.start()

    def answer_file(self, path):
        """Types this name into the next file dialog."""

        def answer(dialog):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setFocus()
            field.setText(str(path))
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            QTest.keyClick(field, Qt.Key.Key_Return)
            assert not dialog.isVisible(), "the file dialog refused the name"

        self.on_dialog(answer, QFileDialog)

    def at(self, plot, x, y):
        """The pixel of a place in data units."""
        return self.pixel(plot, QPointF(*plot.frame.pixels(x, y)))

    def pixel(self, plot, point):
        """The pixel of a point that a layer gave."""
        return (point + plot.area.topLeft()).toPoint()

    def layer(self, kind, plot=None):
        return next(each for each in (plot or self.plot()).layers if isinstance(each, kind))

    def line_handles(self, plot=None):
        """The pixels of your line's left, middle and right handles."""
        plot = plot or self.plot()
        return [self.pixel(plot, at) for at in self.layer(LineHandles, plot).handles(plot.frame)]

    def drag(self, plot, start, end, *, steps=3, release=True, modifier=NO_MODIFIER):
        target = plot.viewport()
        QTest.mousePress(target, LEFT, modifier, start)
        for step in range(1, steps + 1):
            QTest.mouseMove(target, start + (end - start) * (step / steps))
            QApplication.processEvents()
        if release:
            QTest.mouseRelease(target, LEFT, modifier, end)
        self.settle()

    def wheel(self, plot, at, notches):
        target, none = plot.viewport(), Qt.MouseButton.NoButton
        turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
        place = (QPointF(at), QPointF(target.mapToGlobal(at)))
        QApplication.sendEvent(
            target, QWheelEvent(*place, QPoint(), turn, none, NO_MODIFIER, phase, False)
        )
        self.settle()
