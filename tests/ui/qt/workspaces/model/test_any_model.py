"""Every view either draws or says why not, whatever the model and the saved choices."""

from dataclasses import replace

import numpy as np

from model.analysis import Analysis, Workspace
from model.choices.model import Detail, Holdout, ModelChoices, Scheme, Setting
from model.specification import Errors, Loss, Specification
from model.table import Kind, Table, number_column, text_column
from ui.files.project import Project
from ui.files.source import Source
from ui.qt.workspaces.model import VIEWS

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(1, 9, 40)
TABLE = Table(
    (
        number_column("x", X),
        number_column("y", X + RANDOM.uniform(0, 3, 40)),
        number_column("line", 2 * X),
        number_column("flat", np.full(40, 3.0)),
        number_column("gappy", np.where(X > 6, np.nan, X**2)),
        number_column("empty", np.full(40, np.nan)),
        number_column("day", 19_000 + np.arange(40) / 1_440, Kind.DATE),
        number_column("on", np.arange(40) % 2, Kind.BINARY),
        text_column("<b>g&h", ["lone", *RANDOM.choice(["<i>", "a&b", "c" * 200], 39).tolist()]),
        text_column("size", RANDOM.choice(list("abc"), 40).tolist(), Kind.ORDERED),
    )
)
FITTED = [
    *map(Specification, ("y ~ 1", "line ~ x", "flat ~ x", "y ~ 0 + x + line", "day ~ x")),
    *map(Specification, ("y ~ `<b>g&h` * size", "log(y) ~ sqrt(x) * on", "y ~ poly(day, 2)")),
    *map(Specification, ("y ~ is.na(gappy) + cut(x, 3)", "I(y > 5) ~ I(x/line^2) + factor(on)")),
    Specification("y ~ x", where=f"x > {np.sort(X)[-3]}"),
    Specification("y ~ x + `<b>g&h`", weights="x", errors=Errors.HC3, level=0.999),
    Specification("log2(y) ~ x + size", loss=Loss.ABSOLUTE),
    Specification("y ~ 1", loss=Loss.LOGCOSH),
]
REFUSED = [
    *map(Specification, ("", "y ~ gone", "y ~ (", "size ~ x", "y ~ empty")),
    Specification("y ~ x", level=7.0),
    Specification("y ~ x", weights="gone", loss=Loss.MISSED),
]
ODD = ModelChoices(
    along="gone",
    by="x",
    prediction_band=True,
    adjusted=True,
    own_units=True,
    residuals_against="empty",
    settings=(Setting("x", 1e300), Setting("size", 2.0), Setting("day", -1e9)),
    kept=(Specification("y ~ x"), Specification("y ~ gone")),
    holdout=Holdout(Scheme.SPLITS, -1, 2, 50.0, -4),
)


def visit(app, choices):
    """Yields each view once it is painted."""
    for view in VIEWS:
        analysis = Analysis(x="x", y="y", workspace=Workspace.MODEL, view=view.key, model=choices)
        if app.document.is_open:
            app.document.edit("Try another", analysis)
        else:
            app.window.opener.open_project(Project(Source("odd", TABLE), analysis))
        app.settle()
        yield app.view


def test_every_model_is_drawn(app):
    for at, model in enumerate(FITTED):
        odd = replace(ODD, detail=list(Detail)[at % len(Detail)])
        for choices in (ModelChoices(), odd):
            for view in visit(app, replace(choices, specification=model)):
                assert view.plots(), (model, view.key, view.message.text())
                assert view.fit().specification == model
                assert app.window.width() == 1366


def test_a_refused_model_gets_its_reason(app):
    for model in REFUSED:
        for view in visit(app, ModelChoices(model)):
            assert not view.plots()
            assert view.fit() is None
            assert "fault" not in view.message.text()
            assert view.message.text() not in ("", "Working…")
