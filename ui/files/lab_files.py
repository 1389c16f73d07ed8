"""Opens labs and hand-ins: to work through, to edit, or to mark against."""

import hashlib
import secrets
from dataclasses import replace
from pathlib import Path

import numpy as np

from model.errors import PlumblineError
from model.labs.coursework import Attempt, Coursework
from model.labs.writing import check_playable
from model.progress import checkpoint
from model.table import Table
from ui.files.project import Project
from ui.files.project_file import read_project
from ui.files.project_table import LEVELS_PER_LINE


def new_identity() -> str:
    return secrets.token_hex(8)


def table_digest(table: Table) -> str:
    """The same for the same cells, however they are stored."""
    digest = hashlib.sha256()
    for column in table.columns:
        checkpoint()
        levels = column.levels
        digest.update(ascii((column.name, levels and levels[:LEVELS_PER_LINE])).encode())
        for start in range(LEVELS_PER_LINE, len(levels or ()), LEVELS_PER_LINE):
            digest.update(ascii(levels and levels[start : start + LEVELS_PER_LINE]).encode())
        values = column.values
        if column.is_numeric:
            digest.update(np.where(np.isnan(values), np.nan, values).astype("<f8", copy=False).data)
        else:
            digest.update(values.astype("<i4").data)
    return digest.hexdigest()


def _read(path: Path) -> tuple[Project, Coursework]:
    project = read_project(path)
    if not project.coursework:
        raise PlumblineError(f"“{path.name}” is a project with no lab in it.")
    check_playable(project.coursework.lab)
    return project, project.coursework


def open_as_student(path: Path) -> Project:
    """A hand-in as it was left, or a lab from its start."""
    project, coursework = _read(path)
    if not coursework.lab.steps:
        raise PlumblineError(f"“{path.name}” has no steps yet. To add some, use Lab > Edit.")
    if coursework.is_hand_in:
        return project
    attempt = Attempt(new_identity(), table_digest(project.source.table))
    lab = coursework.lab
    # Without the author's own report, or a sheet in which the data could be retyped.
    return Project(project.source, lab.steps[0].analysis, coursework=Coursework(lab, attempt))


def open_as_author(path: Path) -> Project:
    project, coursework = _read(path)
    if coursework.is_hand_in:
        raise PlumblineError(
            f"“{path.name}” is a student's hand-in, whose copy of the lab can't be trusted. "
            "Use the lab file itself."
        )
    return replace(project, coursework=replace(coursework, attempt=None))
