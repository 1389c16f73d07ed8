"""Colours and sizes. Everything asks for a role, so light, dark and projector cost it nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from ui.files.resources import RESOURCES

PROJECTOR_SCALE = 1.45


class Ink(Enum):
    """(light, dark). The lines' colours are Okabe and Ito's."""

    PAPER = ("#ffffff", "#171a1f")
    PANEL = ("#f3f4f6", "#22262d")
    BUTTON = ("#fdfdfe", "#323842")
    GRID = ("#eceef1", "#262b33")
    BORDER = ("#c9ced6", "#474f5b")
    TEXT = ("#1b1f24", "#e9ecf0")
    MUTED = ("#555e6a", "#aab3bf")
    DISABLED = ("#959ca6", "#757e8a")
    POINT = ("#3d4b5c", "#c3cedb")
    YOURS = ("#d55e00", "#e69f00")
    BEST = ("#0072b2", "#56b4e9")
    OTHER = ("#009e73", "#2fc79b")
    SELECTED = ("#b5338a", "#f08ccb")
    SELECTED_ROW = ("#f8dcee", "#552a48")
    ACCENT = ("#00639b", "#7cc4ee")
    PROBLEM = ("#a3260f", "#ffb4a3")
    PROBLEM_PANEL = ("#fdeeea", "#42231d")


GROUP_COLOURS = (
    ("#009e73", "#2fc79b"),
    ("#7d54c4", "#b79af0"),
    ("#b87f00", "#f0e442"),
    ("#2b90c9", "#56b4e9"),
    ("#c2669a", "#e08fbd"),
    ("#8c510a", "#e8803a"),
    ("#222222", "#ffffff"),
    ("#8a9a00", "#a6d854"),
)
Colour = Ink | int
"""A role, or the number of a group; −1 is no group."""


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.dark = False
        self.scale = 1.0
        self.scheme = Qt.ColorScheme.Unknown
        """The user's own choice; Unknown follows the system."""
        self._points = 0.0

    def colour(self, colour: Colour, opacity: float = 1.0) -> QColor:
        if isinstance(colour, Ink):
            pair = colour.value
        else:
            pair = Ink.MUTED.value if colour < 0 else GROUP_COLOURS[colour % len(GROUP_COLOURS)]
        chosen = QColor(pair[self.dark])
        chosen.setAlphaF(opacity)
        return chosen

    def install(self, scheme: Qt.ColorScheme) -> None:
        QApplication.setStyle("Fusion")
        self._points = max(9.5, QApplication.font().pointSizeF())
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.set_scheme(scheme)

    def set_scheme(self, scheme: Qt.ColorScheme) -> None:
        self.scheme = scheme
        self._apply()

    def set_projector(self, on: bool) -> None:
        self.scale = PROJECTOR_SCALE if on else 1.0
        self._apply()

    @contextmanager
    def paper(self) -> Iterator[None]:
        """Exports are light whatever the screen shows."""
        dark, self.dark = self.dark, False
        try:
            yield
        finally:
            self.dark = dark

    def _apply(self) -> None:
        system = QApplication.styleHints().colorScheme()
        scheme = system if self.scheme == Qt.ColorScheme.Unknown else self.scheme
        self.dark = scheme == Qt.ColorScheme.Dark
        font = QApplication.font()
        font.setPointSizeF(self._points * self.scale)
        font.setFeature(QFont.Tag("tnum"), 1)
        QApplication.setFont(font)
        QApplication.setPalette(self._palette())
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        inks = {ink.name: ink.value[self.dark] for ink in Ink}
        sizes = {name: font.pointSizeF() * size for name, size in SIZES.items()}
        icons = {"icons": (RESOURCES / "icons").as_posix(), "scheme": ("light", "dark")[self.dark]}
        style = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
        application.setStyleSheet(
            style.substitute(inks | sizes | icons, mark=round(13 * self.scale))
        )
        self.changed.emit()

    def _palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(self.colour(Ink.BUTTON), self.colour(Ink.PANEL))
        for ink, roles in {
            Ink.PAPER: (role.Base, role.ToolTipBase, role.HighlightedText),
            Ink.PANEL: (role.AlternateBase,),
            Ink.TEXT: (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
            Ink.MUTED: (role.PlaceholderText,),
            Ink.ACCENT: (role.Highlight, role.Accent, role.Link),
        }.items():
            for each in roles:
                palette.setColor(each, self.colour(ink))
        for each in (role.Text, role.WindowText, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.colour(Ink.DISABLED))
        return palette


SIZES = {"title": 1.1, "figure": 1.3, "banner": 2.3}

theme = Theme()
