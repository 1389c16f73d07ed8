"""Results that the worker computes and a widget keeps."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from model.errors import PlumblineError
from ui.qt.worker import GRACE_SECONDS, Worker

Result = TypeVar("Result")
DRAG_GRACE_SECONDS = 0.003


class Derived(Generic[Result]):
    """A result of `compute(*inputs)`, kept until the inputs change and computed by the worker.

    Inputs are compared with ==, so pass tables, columns and plain values, never bare arrays.
    """

    def __init__(self, worker: Worker, label: str, compute: Callable[..., Result]) -> None:
        self._worker, self._label, self._compute = worker, label, compute
        self._inputs: tuple[Any, ...] | None = None
        self._ready: Callable[[], object] | None = None
        self.result: Result | None = None
        self._newest: Result | None = None
        self.error: PlumblineError | None = None

    def get(
        self, ready: Callable[[], object], *inputs: Any, grace: float = GRACE_SECONDS
    ) -> Result | None:
        """The result, or None if it failed (see `error`) or isn't there yet (`ready` will hear)."""
        if inputs != self._inputs:
            self._inputs, self._ready = inputs, None
            self.result = self.error = None
            work = partial(self._compute, *inputs)
            self._worker.run(self, self._label, work, self._keep, self._fail, grace=grace)
        self._ready = ready
        return self.result

    def trail(self, ready: Callable[[], object], *inputs: Any) -> tuple[Result | None, bool]:
        """For a drag: the newest result, and whether it is for these inputs.

        A running job is left to finish, or a steady drag would never see a result.
        """
        running = self._inputs is not None and self.result is None and self.error is None
        if not running:
            self.get(ready, *inputs, grace=DRAG_GRACE_SECONDS)
        return self._newest, self.result is not None and inputs == self._inputs

    def forget(self) -> None:
        self._worker.drop(self)
        self._inputs = self.result = self._newest = self.error = None

    def pause(self) -> None:
        """Stops unfinished work; the next `get` starts it again."""
        if self.result is None:
            self.forget()

    def _keep(self, result: Result) -> None:
        self.result = self._newest = result
        if self._ready:
            self._ready()

    def _fail(self, error: PlumblineError) -> None:
        self.error = error
        if self._ready:
            self._ready()
