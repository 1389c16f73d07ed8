"""The overrides of the import preview. “Automatic” also says what the reader decided."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from ui.files.reading.drafts import MARK_NAMES
from ui.files.reading.preview import Preview
from ui.files.reading.separator import NAMES
from ui.files.source import ReadOptions
from ui.qt.controls import box, column, label, row
from ui.qt.fields import Choice

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
_TITLES = {
    "sheet": "Sheet",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "encoding": "Encoding",
    "header_row": "Names",
}


class ImportChoices(QWidget):
    def __init__(self, change: Callable[..., object]) -> None:
        """`change` is called with one field of `ReadOptions` as a keyword."""
        super().__init__()
        self._change = change
        self._choices: dict[str, Choice[Any]] = {}
        self._boxes: dict[str, QWidget] = {}
        for field, title in _TITLES.items():
            choice = self._choices[field] = Choice(title, partial(self._pick, field))
            self._boxes[field] = box(column(label(title, wrap=False), choice, spacing=2))
            self._boxes[field].setMaximumWidth(330)
        layout = row(*self._boxes.values(), None, spacing=10)
        for at in range(len(_TITLES)):
            layout.setStretch(at, 100)
        self.setLayout(layout)

    def _pick(self, field: str, value: object) -> None:
        # A line number means nothing on another sheet.
        self._change(**{field: value}, **({"header_row": None} if field == "sheet" else {}))

    def show_options(self, asked: ReadOptions, shown: Preview, *, pasted: bool) -> None:
        decided = shown.source.reading.decided if shown.source else ReadOptions()
        filled = [at for at, line in enumerate(shown.lines, 1) if line.strip()]
        offered: dict[str, dict[Any, str]] = {
            "sheet": {name: name for name in shown.sheets},
            "separator": {**NAMES, ":": "colons"} if shown.is_text else {},
            "decimal": MARK_NAMES if shown.lines else {},
            "encoding": ENCODINGS if shown.is_text and not pasted else {},
            "header_row": {0: "none"} | {at: f"line {at}" for at in filled} if filled else {},
        }
        for field, names in offered.items():
            mine, found = getattr(asked, field), getattr(decided, field)
            automatic = "Automatic"
            if mine is None and found is not None:
                automatic += f": {names.get(found, found)}"
            options = {None: automatic, **names}
            options.setdefault(mine, str(mine))
            self._choices[field].offer([(text, value) for value, text in options.items()], mine)
            self._boxes[field].setVisible(bool(names))
