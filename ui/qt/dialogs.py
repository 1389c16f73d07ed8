"""Asking where a file is, or where it should go."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from model.errors import PlumblineError
from ui.files.atomic import refuse_data_file
from ui.qt.document import Document


def _ask(dialog: QFileDialog) -> Path | None:
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen:
        QSettings().setValue("folder", str(chosen.parent))
    return chosen


def _dialog(parent: QWidget, title: str, filters: list[str]) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(QSettings().value("folder", str(Path.home()))))
    dialog.setNameFilters(filters)
    return dialog


def ask_open(parent: QWidget, title: str, what: str, suffixes: list[str]) -> Path | None:
    patterns = " ".join(f"*.{suffix.lstrip('.')}" for suffix in suffixes)
    dialog = _dialog(parent, title, [f"{what} ({patterns})", "All files (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _ask(dialog)


def ask_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, [])
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _ask(dialog)


def ask_save(parent: QWidget, title: str, stem: str, formats: dict[str, str]) -> Path | None:
    """`formats` maps suffixes, without the dot, to their names. The first is offered."""
    suffixes = {f"{name} (*.{suffix})": suffix for suffix, name in formats.items()}
    dialog = _dialog(parent, title, list(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(f"{stem}.{next(iter(formats))}")
    return _ask(dialog)


def export(
    parent: QWidget,
    document: Document,
    what: str,
    formats: dict[str, str],
    job: Callable[[Path], Callable[[], object]],
) -> None:
    """Asks for a name and writes. `job` runs on the window's thread; what it returns, off it."""
    source = document.project.source
    if not (
        path := ask_save(parent, f"Export {what}", f"{Path(source.name).stem} {what}", formats)
    ):
        return
    try:
        refuse_data_file(path, source.path)
        write = job(path)
    except PlumblineError as error:
        document.problem.emit(str(error))
        return
    saved = f"Saved {path.name}."
    document.worker.run(
        path, f"Writing {path.name}", write, lambda _: document.notice.emit(saved), must_finish=True
    )
