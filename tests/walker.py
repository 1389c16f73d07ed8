"""A seeded random walk through the real window, pressing whatever is there to press.

python -m tests.walker STEPS [SEED]
"""

import random
import sys
import tempfile
from collections import deque
from contextlib import suppress
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from tests.driver import LEFT, NO_MODIFIER, Driver, figure, plain, private_window
from ui.qt.controls import Fold
from ui.qt.document import Document, snapshot_of
from ui.qt.panels.readout import LiveText
from ui.qt.plots.handles import Knob, LineHandles
from ui.qt.plots.plot import Plot
from ui.qt.workspaces.line.yours import YourLine

KINDS = (
    QAbstractButton,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    Plot,
    QAbstractItemView,
)
TEXTS = ("0", "1", "2.5", "-3", "40", "1e9", "0.001", "", "abc", "<b>&", "=1+1", "2021-03-04")
KEYS = (
    "Up",
    "Down",
    "Left",
    "Shift+Right",
    "Space",
    "+",
    "-",
    "0",
    "Esc",
    "Tab",
    "Ctrl+Z",
    "Ctrl+Y",
)
AVOIDED = ("Quit", "53,940 diamonds", "Colours", "Help")
"""They end the walk, slow it, or leave the window."""
FILES = {
    "untidy.csv": "Title\n\nday;dose;effect;<b>group\n"
    + "".join(
        f"2021-03-{d:02};{d % 7},5;{'n/a' if d == 4 else d * d % 23};{'ab'[d % 2]}\n"
        for d in range(1, 25)
    ),
    "thin.csv": "a,b,c\n1,5,u\n2,5,v\n3,5,\n",
    "words.csv": "a,b\nu,v\nw,z\nu,z\n",
    "scales.csv": "ms,tiny,huge,flag,one,blank,wild\n"
    + "".join(
        f"{1_700_000_000_000 + d},{d * d % 7}e-18,{d % 5 - 2}e17,{d % 2},7,,"
        f"{'inf' if d == 3 else d}\n"
        for d in range(12)
    ),
    "exact.csv": "when,x,y,name\n"
    + "".join(f"0{d}/01/2020,{d},{2 * d + 1},{'long name ' * 30}{d}\n" for d in range(1, 8)),
    "two.csv": "x,y\n1,2\n3,5\n",
    "broken.csv": 'a,b\n1,"2\n3,4\n',
    "empty.csv": "",
}


class Walker:
    def __init__(self, driver, folder, seed):
        self.app, self.folder, self.random = driver, folder, random.Random(seed)
        self.trail = deque(maxlen=25)
        self.comparisons = 0
        self._dialog_steps = 0
        for name, text in FILES.items():
            (folder / name).write_text(text)
        self._timer = QTimer(driver.window, interval=2)
        self._timer.timeout.connect(self._answer)

    def walk(self, steps, faults=()):
        self._timer.start()
        try:
            for _ in range(steps):
                self._act()
                self.app.settle(self._at_rest)
                assert not faults, faults
                self._check()
        except BaseException:
            print("The last steps:", *self.trail, sep="\n  ", file=sys.stderr)
            raise
        finally:
            self._timer.stop()

    def _at_rest(self):
        view = self.app.view
        animating = view and any(
            timer.isActive() for timer in view.findChildren(QTimer) if timer.parent() is view
        )
        return not QApplication.activeModalWidget() and not animating

    def _act(self):
        app, dice = self.app, self.random.random()
        if isinstance(popup := QApplication.activePopupWidget(), QMenu):
            self._choose(popup)
        elif popup:
            self.app.keys("Esc", on=popup.focusWidget() or popup)
            assert QApplication.activePopupWidget() is not popup, "Escape left a pop-up open"
        elif strays := [
            w for w in QApplication.topLevelWidgets() if w.isVisible() and w.inherits("QDialog")
        ]:
            self._work_dialog(strays[0])
        elif dice < 0.008:
            app.window.opener.open_path(self._note(self.folder / self.random.choice(list(FILES))))
        elif dice < 0.1:
            name = self.random.choice(
                ["File", "Samples", "Export", "Data", "Data", "Data", "Lab", "View"]
            )
            button = app.window.commands.buttons[name]
            button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
        elif dice < 0.2:
            self._activate()
            app.keys(self._note(self.random.choice(KEYS)))
        else:
            self._activate()
            self._use(app.window)

    def _activate(self):
        """As a desktop does after a dialog. Only an active window moves its focus."""
        if not self.app.window.isActiveWindow():
            self.app.window.activateWindow()
            QApplication.processEvents()

    def _note(self, step):
        self.trail.append(f"{type(self.app.view).__name__}: {step}")
        return step

    def _choose(self, menu):
        actions = [
            a
            for a in menu.actions()
            if a.isEnabled() and a.isVisible() and a.text() and plain(a.text()) not in AVOIDED
        ]
        if actions:
            action = self.random.choice(actions)
            self._note(f"menu {action.text()}")
            QTest.mouseClick(menu, LEFT, NO_MODIFIER, menu.actionGeometry(action).center())
        else:
            menu.close()

    def _answer(self):
        if dialog := QApplication.activeModalWidget():
            self._work_dialog(dialog)

    def _work_dialog(self, dialog):
        self._dialog_steps += 1
        if popup := QApplication.activePopupWidget():
            popup.close()
        elif isinstance(dialog, QFileDialog):
            self._name_file(dialog)
        elif self._dialog_steps % 12:
            # Posted, so that a dialog opened from this one can be answered in turn.
            QTimer.singleShot(0, dialog, lambda: self._use(dialog))
        else:
            dialog.reject()

    def _name_file(self, dialog):
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        path = self.folder / f"out.{dialog.defaultSuffix()}"
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        elif not saving:
            path = self.random.choice(sorted(self.folder.iterdir()))
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setFocus()
        field.setText(str(self._note(path)))
        QTest.keyClick(
            field, Qt.Key.Key_Return if self.random.random() < 0.8 else Qt.Key.Key_Escape
        )
        if dialog.isVisible():
            dialog.reject()

    def _use(self, window):
        def usable(widget):
            opens_menu = isinstance(widget, QAbstractButton) and getattr(widget, "menu", bool)()
            named = (
                isinstance(widget, QAbstractButton) and plain(widget.accessibleName()) in AVOIDED
            )
            return isinstance(widget, KINDS) and widget.isEnabled() and not opens_menu and not named

        widgets = [each for each in self.app.shown(QWidget, window) if usable(each)]
        weights = [
            5
            if isinstance(each, Plot)
            else 0.4
            if isinstance(each, QToolButton)
            else 2
            if isinstance(each, QTabBar)
            else 1
            for each in widgets
        ]
        if not widgets:
            return
        (widget,) = self.random.choices(widgets, weights)
        self._note(
            f"{type(widget).__name__} {widget.accessibleName() or getattr(widget, 'text', str)()}"
        )
        if isinstance(widget, Plot):
            self._gesture(widget)
        elif isinstance(widget, QComboBox):
            for _ in range(self.random.randint(1, 3)):
                with suppress(RuntimeError):  # A choice may rebuild the list that made it.
                    QTest.keyClick(widget, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(widget, QLineEdit | QPlainTextEdit):
            self._type(widget)
        else:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            at = (
                QPoint(10, widget.height() // 2)
                if isinstance(widget, QAbstractButton)
                else self._spot(target)
            )
            QTest.mouseClick(target, LEFT, NO_MODIFIER, at)
            if (
                isinstance(widget, QAbstractItemView)
                and not isinstance(widget, QHeaderView)
                and self.random.random() < 0.2
            ):
                self.app.write(self._note(self.random.choice("7a")), widget)

    def _spot(self, widget):
        return QPoint(
            *(self.random.randrange(max(1, side)) for side in (widget.width(), widget.height()))
        )

    def _type(self, field):
        names = [f"`{name}`" for name in self.app.document.table.names] or ["a"]
        one, other = self.random.choices(names, k=2)
        formulas = (
            f"{one} > 3",
            f"log({one})",
            f"{one} ~ {other}",
            f"{one} ~ poly({other}, 2) * .",
        )
        field.setFocus()
        field.selectAll()
        self.app.write(self._note(self.random.choice(TEXTS + formulas)), field)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def _gesture(self, plot):
        starts, dice = [self._spot(plot)], self.random.random()
        for layer in plot.layers:
            if isinstance(layer, LineHandles):
                starts += self.app.line_handles(plot)
            elif isinstance(layer, Knob):
                starts.append(self.app.pixel(plot, layer.handle(plot.frame)))
        start = self.random.choice(starts)
        if dice < 0.1:
            self.app.wheel(plot, start, self.random.randint(-9, 9))
        elif dice < 0.2:
            QTest.mouseMove(plot.viewport(), start)
            QTest.mouseClick(plot.viewport(), LEFT, NO_MODIFIER, start)
        elif dice < 0.3:
            self.app.open_context_menu(plot)
        else:
            self.app.drag(plot, start, self._spot(plot), steps=2)

    def _check(self):
        """The figures on screen equal those of a view built afresh from the saved choices."""
        view, document = self.app.view, self.app.document
        if not view or view.dragging or QApplication.activePopupWidget():
            return
        if isinstance(view, YourLine) and view.plots():
            x, y = (document.table[name].values for name in (view.analysis.x, view.analysis.y))
            used = np.isfinite(x) & np.isfinite(y)
            direct = np.mean((y - self.app.layer(LineHandles, view.plot).line.at(x))[used] ** 2)
            shown = figure(self.app.live("Your MSE (÷ n)"))
            assert abs(shown - direct) <= 1e-4 * direct + 1e-20 * np.mean(y[used] ** 2), (
                shown,
                direct,
            )
        if view.key != "page" and self.random.random() < 0.25:
            fresh = Document(blocking=True)
            fresh.start(snapshot_of(document.project))
            twin = type(view)(fresh)
            for widget in (twin, twin.side):
                widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            fresh.hide(document.hidden)
            fresh.selection = document.selection
            for fold, own in zip(
                *(each.side.findChildren(Fold) for each in (twin, view)), strict=True
            ):
                fold.set_open(not own.body.isHidden())
            twin.side.show()
            twin.show()
            expected, shown = _figures(twin), _figures(view)
            twin.retire()
            fresh.shut_down()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            assert {name: shown.get(name) for name in expected} == expected, (shown, expected)
            self.comparisons += len(expected)


def _figures(view):
    texts = [text for part in (view, view.side) for text in part.findChildren(LiveText)]
    figures = {text.objectName(): text.text() for text in texts if text.isVisible()}
    return figures | {table.objectName(): table.grid for table in view.tables()}


def main(steps, seed=0):
    faults = []
    sys.excepthook = lambda *fault: (faults.append(fault[1]), sys.__excepthook__(*fault))
    with private_window() as window, tempfile.TemporaryDirectory() as folder:
        walker = Walker(Driver(window), Path(folder), seed)
        walker.walk(steps, faults)
    print(f"{steps:,} steps, {walker.comparisons:,} figures and tables compared, no fault")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
