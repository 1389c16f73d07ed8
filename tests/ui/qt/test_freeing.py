"""A table that is closed or replaced leaves nothing behind, whatever was done with it."""

import gc
from weakref import WeakValueDictionary

from model.analysis import Analysis, Workspace
from tests.benchmarks.tables import make_table
from tests.benchmarks.tour import tour
from ui.files.csv_writing import write_csv
from ui.files.project import Project
from ui.files.source import Source
from ui.qt.workspaces import views_of


def watch(cells, app, when):
    app.settle()
    for column in app.document.table.columns:
        cells[when, column.name] = column.stored


def test_closing_frees_every_column_after_every_feature(app, tmp_path):
    app.window.opener.may_leave = lambda: True
    write_csv(make_table(3_000).columns, path := tmp_path / "data.csv")
    cells, most = WeakValueDictionary(), 0
    for feature, act in tour(app, path, tmp_path):
        act()
        watch(cells, app, feature)
        most = max(most, len(cells))
    gc.collect()
    assert most and not list(cells)


def test_opening_another_table_frees_the_last_from_any_view(app):
    app.window.opener.may_leave = lambda: True
    cells = WeakValueDictionary()
    for workspace in Workspace:
        for view in views_of(workspace):
            analysis = Analysis(x="x1", y="y", workspace=workspace, view=view.key)
            app.window.opener.open_project(Project(Source("data", make_table(50)), analysis))
            watch(cells, app, view.key)
    app.sample("mtcars.csv")
    gc.collect()
    assert not list(cells)
