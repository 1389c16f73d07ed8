"""Writes and reads a project: a zip archive of plain data. Labs and hand-ins are projects too."""

import json
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from model.errors import PlumblineError
from model.progress import checkpoint
from model.table import Table
from ui.files.atomic import atomic_write, refuse_data_file
from ui.files.plain_data import Apart, ShapeError, decode, encode
from ui.files.project import Project
from ui.files.project_table import Chunk, Layout, layout_of, read_table, table_entries
from ui.files.source import Source

FORMAT = "plumbline"
VERSION = 1
MAX_BYTES = 8_000_000_000
"""Room for the largest table that can be opened."""
MAX_JSON_BYTES = 64_000_000
MAX_EXPANSION = 20
"""An archive may unpack to this many times its size, plus `MAX_JSON_BYTES`."""
PACKED_UP_TO = 200_000
"""Compressing more bytes than this would take longer than reading them from a CSV file."""
_APART: Apart = {(Source, "table"): Table(()), (Source, "path"): None, (Source, "pasted"): None}
_DAMAGE = (
    *(BadZipFile, zlib.error, struct.error, EOFError, KeyError, ValueError, OverflowError),
    RuntimeError,  # Passwords, and JSON that nests too deeply.
)


def write_project(project: Project, path: Path, *, private: bool = False) -> None:
    """Leaves the old file or the whole new one. The same project gives the same bytes."""
    refuse_data_file(path, project.source.path)
    table, plain = project.source.table, encode(project, Project, _APART)
    try:
        decode(plain, Project, _APART, "project")
        layout = layout_of(table)
    except ShapeError as error:
        raise PlumblineError(f"The project can't be saved: {error}.") from error
    entries: list[tuple[str, list[Chunk]]] = [
        ("project.json", [_json({"format": FORMAT, "version": VERSION, "project": plain})]),
        ("table.json", [_json(encode(layout, Layout, {}))]),
        *table_entries(table, layout),
    ]
    total, written = sum(len(chunk) for _, chunks in entries for chunk in chunks), 0
    if total > MAX_BYTES:
        raise PlumblineError(f"The project is over the limit of {MAX_BYTES / 1e9:g} GB.")
    with atomic_write(path, private=private) as stream, ZipFile(stream, "w") as archive:
        for name, chunks in entries:
            entry = ZipInfo(name)
            entry.compress_type = ZIP_DEFLATED if total <= PACKED_UP_TO else ZIP_STORED
            entry.file_size = sum(map(len, chunks))  # So that a huge entry gets zip64's fields.
            with archive.open(entry, "w") as part:
                for chunk in chunks:
                    checkpoint(written / total)
                    written += part.write(chunk)


def read_project(path: Path) -> Project:
    with _opened(path) as archive:
        project = _plain_part(archive, path)
        table = read_table(archive, decode(_parsed(archive, "table.json"), Layout, {}, "table"))
        if project.sheet is not None and (
            len(project.sheet) != len(table.columns)
            or any(len(cells) != len(table) for cells in project.sheet)
        ):
            raise ShapeError("the typed cells don't match the table")
    return replace(project, source=replace(project.source, table=table))


def read_without_data(path: Path) -> Project:
    """Everything but the table, which is left empty. Quick at any size."""
    with _opened(path) as archive:
        return _plain_part(archive, path)


def _json(data: Any) -> bytes:
    text = json.dumps(data, allow_nan=False, separators=(",", ":")).encode()
    if len(text) > MAX_JSON_BYTES:
        raise PlumblineError(
            f"The steps, report and notes are over the limit of {MAX_JSON_BYTES / 1e6:g} MB."
        )
    return text


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    """Whatever goes wrong inside the block becomes a sentence about the file."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise PlumblineError(f"“{path.name}” is not a file.")
        if size > MAX_BYTES * 1.01:  # The archive's own records take a little room.
            raise PlumblineError(f"“{path.name}” is over the limit of {MAX_BYTES / 1e9:g} GB.")
        with ZipFile(path) as archive:
            entries = archive.infolist()
            room = min(MAX_BYTES, MAX_JSON_BYTES + MAX_EXPANSION * size)
            if sum(entry.file_size for entry in entries) > room:
                raise PlumblineError(
                    f"“{path.name}” is too large: it unpacks to more than {room / 1e6:,.0f} MB."
                )
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
                raise ShapeError("it is packed in a way that Plumbline never uses")
            yield archive
    except ShapeError as error:
        raise PlumblineError(f"“{path.name}” is damaged: {error}.") from error
    except _DAMAGE as error:
        raise PlumblineError(
            f"“{path.name}” is damaged, or was not saved by Plumbline. "
            "If it was copied or downloaded, try that again."
        ) from error
    except OSError as error:
        raise PlumblineError(
            f"“{path.name}” can't be opened: {error.strerror or error}."
        ) from error


def _parsed(archive: ZipFile, name: str) -> Any:
    if archive.getinfo(name).file_size > MAX_JSON_BYTES:
        raise ShapeError(f"“{name}” is over the limit of {MAX_JSON_BYTES / 1e6:g} MB")
    with archive.open(name) as stream:
        return json.loads(stream.read(MAX_JSON_BYTES))  # An entry may lie about its size.


def _plain_part(archive: ZipFile, path: Path) -> Project:
    match _parsed(archive, "project.json"):
        case {"format": "plumbline", "version": int(version)} if version > VERSION:
            raise PlumblineError(
                f"“{path.name}” was saved by a newer Plumbline. Update Plumbline to open it."
            )
        case {"format": "plumbline", "version": 1, "project": plain}:
            project: Project = decode(plain, Project, _APART, "project")
            return project
    raise ShapeError("it doesn't say which format it has")
