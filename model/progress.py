"""Lets slow work say how far it is, and be cancelled, without knowing who watches."""

from collections.abc import Callable
from contextvars import ContextVar


class CancelledError(Exception):
    """Raised out of `checkpoint` when nobody wants the result any more."""


watcher: ContextVar[Callable[[float | None], None] | None] = ContextVar("watcher", default=None)


def checkpoint(fraction: float | None = None) -> None:
    """Call between blocks of slow work, with the share done if it is known."""
    if watch := watcher.get():
        watch(fraction)
