"""Runs slow work off the window's thread. For each key, only the newest job is heard from."""

import sys
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from weakref import ref

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from model.errors import PlumblineError
from model.progress import CancelledError, watcher

Result = TypeVar("Result")
GRACE_SECONDS = 0.03
"""A job this quick is delivered before `run` returns, so that small tables never flicker."""
SWITCH_SECONDS = 0.0002
"""The window waits this long for a job's GIL at each of a repaint's many calls into Python."""


class StoppedError(PlumblineError):
    """The user pressed Cancel."""


@dataclass(eq=False)
class Job:
    key: Hashable
    label: str
    done: Callable[[Any], object]
    failed: Callable[[PlumblineError], object]
    must_finish: bool
    fraction: float | None = None
    cancelled: bool = False
    future: Future[Any] = field(default_factory=Future)

    def perform(self, work: Callable[[], object]) -> object:
        watcher.set(self._watch)
        self._watch(None)
        return work()

    def _watch(self, fraction: float | None) -> None:
        if self.cancelled:
            raise CancelledError
        if fraction is not None:
            self.fraction = fraction


class Worker(QObject):
    activity = Signal()
    problem = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject, *, blocking: bool = False) -> None:
        """`blocking` waits for every job, for drawing with no event loop."""
        super().__init__(parent)
        self.blocking = blocking
        self.most_grace = GRACE_SECONDS
        self.jobs: dict[Hashable, Job] = {}
        # More than one thread, since a library call that was cancelled still runs to its end.
        self._threads = ThreadPoolExecutor(3, "plumbline")
        self._impatience = QTimer(self, singleShot=True)
        """Runs from a wait in vain until the window has had a turn, so waits never add up."""
        sys.setswitchinterval(SWITCH_SECONDS)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        key: Hashable,
        label: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[PlumblineError], object] | None = None,
        *,
        grace: float = GRACE_SECONDS,
        must_finish: bool = False,
    ) -> None:
        """`work` must touch no widget. An empty `label` keeps the job out of the status line.

        `must_finish` is for writes, which closing the window waits for.
        """
        self.drop(key)
        failed = failed or (lambda error: self.problem.emit(str(error)))
        job = self.jobs[key] = Job(key, label, done, failed, must_finish)
        job.future = self._threads.submit(Context().run, job.perform, work)
        grace = 0 if self._impatience.isActive() else min(grace, self.most_grace)
        if wait([job.future], None if self.blocking else grace).done:
            self._deliver(job)
        else:
            if grace:
                self._impatience.start()
            job.future.add_done_callback(partial(self._tell, ref(job)))
            self.activity.emit()

    def drop(self, key: Hashable) -> None:
        if job := self.jobs.pop(key, None):
            job.cancelled = True
            self.activity.emit()

    def cancel(self) -> None:
        for job in [job for job in self.jobs.values() if job.label]:
            self.drop(job.key)
            job.failed(StoppedError(f"{job.label} was cancelled."))

    def finish_writes(self) -> None:
        for job in [job for job in self.jobs.values() if job.must_finish]:
            wait([job.future])
            self._deliver(job)

    def shut_down(self) -> None:
        self.finish_writes()
        for key in list(self.jobs):
            self.drop(key)
        self._threads.shutdown()

    def _tell(self, held: "ref[Job]", _: Future[Any]) -> None:
        """The future holds its job weakly: a cycle would keep the result until a collection."""
        if (job := held()) and not job.cancelled:
            self._finished.emit(job)

    def _deliver(self, job: Job) -> None:
        if self.jobs.get(job.key) is not job:
            return
        del self.jobs[job.key]
        self.activity.emit()
        try:
            result = job.future.result()
        except PlumblineError as error:
            job.failed(error)
        except MemoryError:
            job.failed(PlumblineError("This computer doesn't have enough memory for that."))
        except Exception:
            job.failed(PlumblineError("Plumbline ran into a fault of its own here."))
            raise
        else:
            job.done(result)
