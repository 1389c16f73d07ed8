"""Writes that leave either the old file or the whole new one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from model.errors import PlumblineError


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Yields a stream whose bytes replace `path` only if the block finishes."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".plumbline-{secrets.token_hex(6)}.tmp"
    mode = 0o600 if private else 0o666
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PlumblineError(f"Can't write “{path}”: it is read-only or not a file.")
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if target.exists() and not private:
                with suppress(OSError):  # A USB stick's file system has no modes to copy.
                    shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise PlumblineError(f"Can't write “{path}”: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_data_file(path: Path, data_file: str | None) -> None:
    """Call before every export or save: the user's data file is never written."""
    with suppress(OSError):
        if data_file and path.samefile(data_file):
            raise PlumblineError(
                f"“{path.name}” is your data file, which is never changed. Choose another name."
            )
