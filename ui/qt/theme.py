"""Colours and sizes. Everything asks for a role, so light, dark and projector cost it nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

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
        application.setStyleSheet(STYLE.format(**inks, **sizes))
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
STYLE = """
QLabel[role="title"] {{ font-size: {title}pt; font-weight: 600; }}
QLabel[role="figure"] {{ font-size: {figure}pt; font-weight: 600; }}
QLabel[role="banner"] {{ font-size: {banner}pt; font-weight: 600; }}
QLabel[role="muted"] {{ color: {MUTED}; }}
QLabel[role="problem"] {{ color: {PROBLEM}; }}
QLabel[role="toast"] {{ background: {TEXT}; color: {PAPER}; border-radius: 6px;
    padding: 8px 14px; }}
.QFrame[role="problem"] {{ background: {PROBLEM_PANEL}; border-bottom: 1px solid {PROBLEM}; }}
.QFrame[role="notice"] {{ background: {PAPER}; border-bottom: 1px solid {ACCENT}; }}
QPushButton {{ background: {BUTTON}; border: 1px solid {BORDER}; border-radius: 5px;
    padding: 5px 10px; }}
QPushButton:hover {{ border-color: {ACCENT}; }}
QPushButton:pressed, QPushButton:checked {{ background: {GRID}; border-color: {ACCENT}; }}
QPushButton[role="primary"]:enabled {{ background: {ACCENT}; border-color: {ACCENT};
    color: {PAPER}; font-weight: 600; }}
QPushButton[role="quiet"], QPushButton[role="fold"] {{ background: none; text-align: left;
    border-color: transparent; padding: 2px 4px; color: {ACCENT}; }}
QPushButton[role="quiet"]:disabled {{ color: {DISABLED}; }}
QPushButton[role="quiet"]:hover {{ border-color: {BORDER}; }}
QPushButton[role="fold"] {{ color: {TEXT}; font-weight: 600; padding-left: 0; }}
QPushButton[role="segment"] {{ padding: 3px 8px; }}
QPushButton[role="segment"]:checked {{ background: {ACCENT}; color: {PAPER}; }}
QPushButton[role="card"] {{ background: {PAPER}; border-radius: 8px; padding: 0; }}
QPushButton:focus, QPushButton[role]:focus {{ border: 1px dashed {TEXT}; }}
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked,
QAbstractItemView::indicator:unchecked {{ border: 1px solid {MUTED}; background: {PAPER}; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QToolBar {{ border: none; border-bottom: 1px solid {BORDER}; padding: 2px 6px; spacing: 2px;
    background: {PANEL}; }}
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 4px 7px; }}
QToolButton:hover, QToolButton:checked {{ background: {BUTTON}; border-color: {BORDER}; }}
QToolButton:focus {{ border: 1px dashed {TEXT}; }}
QToolButton::menu-indicator {{ image: none; }}
QTabBar::tab {{ padding: 6px 12px; border: none; border-bottom: 3px solid transparent;
    color: {MUTED}; background: none; }}
QTabBar::tab:hover {{ color: {TEXT}; }}
QTabBar::tab:selected {{ color: {TEXT}; border-bottom-color: {ACCENT}; }}
QTabBar::tab:selected:focus {{ background: {BUTTON}; }}
QTabBar[role="views"]::tab {{ padding: 3px 9px; margin: 3px 1px; border: 1px solid transparent;
    border-radius: 5px; }}
QTabBar[role="views"]::tab:selected {{ background: {PAPER}; border-color: {ACCENT}; }}
QTabBar[role="views"]::tab:selected:focus {{ border: 1px dashed {TEXT}; }}
QSplitter::handle {{ background: {BORDER}; }}
QStatusBar {{ border-top: 1px solid {BORDER}; }}
QStatusBar::item {{ border: none; }}
QToolTip {{ background: {PAPER}; color: {TEXT}; border: 1px solid {BORDER}; padding: 4px; }}
"""

theme = Theme()
