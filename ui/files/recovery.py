"""A folder that holds one running copy's unsaved work, for its user's eyes only.

`N.data` is a whole project, written when the table changes. `N.work` is a later state of it
without the table, so that an edit costs the same at any size.
"""

import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from weakref import ref

from model.errors import PlumblineError
from model.table import Table
from ui.files.project import Project
from ui.files.project_file import read_project, read_without_data, write_project


class RecoveryFolder:
    """For one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._generation = 0
        self._table: ref[Table] | None = None

    def write(self, project: Project) -> None:
        table, data = project.source.table, self.path / f"{self._generation}.data"
        if self._table and self._table() is table and data.exists():
            bare = replace(project, source=replace(project.source, table=Table(())))
            write_project(bare, data.with_suffix(".work"), private=True)
            return
        self._generation, self._table = self._generation + 1, None
        data = self.path / f"{self._generation}.data"
        try:
            self.path.mkdir(0o700, exist_ok=True)
            write_project(project, data, private=True)
            for older in set(self.path.iterdir()) - {data}:
                older.unlink()
        except OSError as error:
            raise PlumblineError(f"Can't write “{self.path}”: {error.strerror}.") from error
        self._table = ref(table)

    def _newest(self) -> list[Path]:
        """The latest table's file, then the later work on it if there is any."""
        numbered = [path for path in self.path.glob("*.data") if path.stem.isdecimal()]
        if not numbered:
            return []
        data = max(numbered, key=lambda path: int(path.stem))
        return [path for path in (data, data.with_suffix(".work")) if path.exists()]

    def written_at(self) -> datetime | None:
        """None if there is no work here."""
        files = self._newest()
        return datetime.fromtimestamp(files[-1].stat().st_mtime) if files else None

    def read(self) -> Project:
        if not (files := self._newest()):
            raise PlumblineError("The unsaved work is no longer on this computer.")
        whole, latest = read_project(files[0]), read_without_data(files[-1])
        return replace(latest, source=replace(latest.source, table=whole.source.table))

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
