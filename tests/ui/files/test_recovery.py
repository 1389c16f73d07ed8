from dataclasses import replace

import pytest

from model.analysis import Analysis
from model.errors import PlumblineError
from model.table import Table, number_column
from ui.files.project import Project
from ui.files.recovery import RecoveryFolder
from ui.files.source import Source


def project_of(values, x=""):
    return Project(Source("d", Table((number_column("a", values),))), Analysis(x=x))


def found(path):
    project = RecoveryFolder(path).read()
    return project.source.table["a"].values.tolist(), project.analysis.x


def test_later_work_is_never_paired_with_another_table(tmp_path):
    folder, first = RecoveryFolder(tmp_path), project_of([1])
    folder.write(first)
    folder.write(replace(first, analysis=Analysis(x="edited")))
    assert found(tmp_path) == ([1], "edited")
    older = {path: path.read_bytes() for path in tmp_path.iterdir()}
    folder.write(project_of([2, 3], "reloaded"))
    assert not any(path.exists() for path in older)
    for path, data in older.items():  # As if it had died before clearing them away.
        path.write_bytes(data)
    assert found(tmp_path) == ([2, 3], "reloaded")


def test_a_folder_that_was_cleaned_away_is_filled_again(tmp_path):
    folder, project = RecoveryFolder(tmp_path / "own"), project_of([1])
    folder.write(project)
    folder.remove()
    assert folder.written_at() is None
    with pytest.raises(PlumblineError, match="no longer"):
        folder.read()
    folder.write(project)
    assert found(tmp_path / "own") == ([1], "")
