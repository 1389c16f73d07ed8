"""Keeps a private copy of unsaved work, and offers what a copy that died left behind."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from model.errors import PlumblineError
from ui.files.project import Project
from ui.files.source import Source
from ui.qt import places
from ui.qt.keeping.keeper import Keeper
from ui.qt.window import Window

if TYPE_CHECKING:
    from ui.files.recovery import RecoveryFolder

DELAY_MS = 1_000
DELAY_AFTER_FAILURE_MS = 60_000


@dataclass(eq=False)
class Claim:
    """A folder that no other running copy will touch."""

    folder: "RecoveryFolder"
    lock: QLockFile
    written_at: datetime | None = None
    source: Source | None = None
    """Set once it has been read back."""

    def discard(self) -> None:
        self.folder.remove()
        self.lock.unlock()


def _claim(path: Path) -> Claim | None:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # Only its owner's death frees a lock, however old it is.
    if not lock.tryLock(0):
        return None
    from ui.files.recovery import RecoveryFolder

    return Claim(RecoveryFolder(path), lock)


class Recovery(QObject):
    def __init__(self, window: Window, keeper: Keeper) -> None:
        super().__init__(window)
        self._window, self._document, self._keeper = window, window.document, keeper
        self._root = places.data_folder() / "recovery"
        self._own: Claim | None = None
        self._left: list[Claim] = []
        """By copies that died, the latest last."""
        self._recovered: list[Claim] = []
        """Kept until this copy's own folder holds their work."""
        self._written: Project | None = None
        self._has_failed = self._is_closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        self._again = window.commands.add(
            "File", "Recover &unsaved work…", self._offer, when=lambda: bool(self._left)
        )
        keeper.changed.connect(self._follow)
        window.opener.arrived.connect(self._arrive)
        window.closed.connect(self._close)
        self._find_left()
        self._offer()

    def _follow(self) -> None:
        if self._is_closed or self in self._document.worker.jobs:
            return
        if not self._keeper.is_unsaved:
            self._timer.stop()
            self._discard_own()
        elif self._document.project is not self._written and not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def _write(self) -> None:
        if not self._own:
            with suppress(OSError):
                self._root.mkdir(0o700, parents=True, exist_ok=True)
            self._own = _claim(self._root / secrets.token_hex(8))
        if not self._own:
            self._fail(PlumblineError(f"Can't write in “{self._root}”."))
            return
        project = self._document.project
        write, done = partial(self._own.folder.write, project), partial(self._done, project)
        self._document.worker.run(self, "", write, done, self._fail, grace=0)

    def _done(self, project: Project, _: None) -> None:
        self._written = project
        for claim in [each for each in self._recovered if each.source is project.source]:
            self._recovered.remove(claim)
            claim.discard()
        self._follow()

    def _fail(self, error: PlumblineError) -> None:
        if not self._has_failed:
            self._window.banner.offer(
                f"Your work can't be recovered after a crash, so save it often. {error}",
                ("Save", self._keeper.save),
            )
        self._has_failed = True
        self._timer.start(DELAY_AFTER_FAILURE_MS)
        self._follow()

    def _discard_own(self) -> None:
        for claim in filter(None, (self._own, *self._recovered)):
            claim.discard()
        self._own, self._recovered, self._written = None, [], None

    def _close(self) -> None:
        """Work that was offered and not answered is offered again next time."""
        self._is_closed = True
        self._timer.stop()
        self._discard_own()
        for claim in self._left:
            claim.lock.unlock()

    def _find_left(self) -> None:
        with suppress(OSError):
            for name in {path.name.partition(".")[0] for path in self._root.iterdir()} - {""}:
                if claim := _claim(self._root / name):
                    claim.written_at = claim.folder.written_at()
                    if claim.written_at:
                        self._left.append(claim)
                    else:
                        claim.discard()
        self._left.sort(key=lambda claim: claim.written_at or datetime.min)

    def _offer(self) -> None:
        self._again.setVisible(bool(self._left))
        self._again.setEnabled(bool(self._left))
        if self._left:
            claim = self._left[-1]
            self._window.banner.offer(
                f"Plumbline stopped unexpectedly, with unsaved work from "
                f"{claim.written_at:%Y-%m-%d at %H:%M}.",
                ("Recover it", partial(self._recover, claim)),
                ("Delete it", partial(self._delete, claim)),
            )

    def _recover(self, claim: Claim) -> None:
        def load() -> Project:
            project = claim.folder.read()
            claim.source = project.source
            return project

        self._window.opener.open("Recovering your work", load)

    def _arrive(self) -> None:
        for claim in [each for each in self._left if each.source is self._document.project.source]:
            self._left.remove(claim)
            self._recovered.append(claim)
            self._keeper.mark_unsaved()
            self._offer()

    def _delete(self, claim: Claim) -> None:
        self._left.remove(claim)
        claim.discard()
        self._offer()
