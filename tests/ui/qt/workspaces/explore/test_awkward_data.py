"""Every view of Explore and Simulate either draws or says why not, whatever it is given."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from model.analysis import Analysis, Workspace
from model.choices.explore import ExploreChoices, Spread
from model.choices.simulate import Shape, SimulateChoices, Truth
from model.table import Kind, Table, number_column, text_column
from ui.files.project import Project
from ui.files.source import Source

ROWS = 3_000
RANDOM = np.random.default_rng(0)
NORMAL = RANDOM.normal(size=ROWS)
TABLE = Table(
    (
        number_column("plain", RANDOM.normal(size=ROWS)),
        number_column("constant", np.full(ROWS, 0.1)),
        number_column("empty", np.full(ROWS, np.nan)),
        number_column("holes", np.select([NORMAL > 1, NORMAL < -2], [np.nan, np.inf], NORMAL)),
        number_column("lone", np.r_[4.0, np.full(ROWS - 1, np.nan)]),
        number_column("outlier", np.r_[1e15, NORMAL[1:]]),
        number_column("vast", NORMAL * 1e307),
        number_column("day", 19_000 + RANDOM.integers(900, size=ROWS), Kind.DATE),
        number_column("flag", NORMAL > 0, Kind.BINARY),
        text_column("many", (f"<b>level {each % 2_500}" for each in range(ROWS))),
        text_column("single", ["only"] * ROWS),
        text_column("blank", [None] * ROWS),
        text_column("rare", ["a" * 500, None, *["b"] * (ROWS - 2)]),
    )
)
PAIR_VIEWS = ("plot", "mean", "bins", "bootstrap", "shuffle")
VIEWS = (*PAIR_VIEWS, "pairs", "regression", "truth")
QUICK = SimulateChoices(resamples=20, shuffles=20)


def load(app, table):
    app.window.opener.may_leave = lambda: True
    app.window.opener.open_project(Project(Source("awkward", table)))
    app.settle()


def visit(app, view, **choices):
    """The view's message, or nothing if it drew."""
    explores = view in ("plot", "pairs", "mean", "bins")
    workspace = Workspace.EXPLORE if explores else Workspace.SIMULATE
    analysis = Analysis(workspace=workspace, view=view, simulate=QUICK)
    app.document.edit("Visit", replace(analysis, **choices))
    app.settle()
    for plot in app.view.plots():
        QTest.mouseMove(plot.viewport(), plot.rect().center() + QPoint(3, 3))
        assert "nan" not in plot.accessibleDescription().split()
    message = "" if app.view.plots() else app.view.message.text()
    assert app.view.plots() or message.endswith(".")
    assert "fault" not in message
    return message


def test_each_column_alone_and_against_another(app):
    load(app, TABLE)
    refused = {"empty": "No row has", "blank": "No row has", "vast": "too large"}
    for name in TABLE.names:
        for x, y in ((name, "plain"), ("", name), ("flag", name)):
            message = visit(app, "plot", x=x, y=y)
            assert refused[name] in message if name in refused else not message, name
        assert bool(visit(app, "bins", x=name, y="day")) == (name in (*refused, "day"))
        for view in ("mean", "bins"):
            drew = not visit(app, view, x="single", y=name)
            assert drew == (TABLE[name].is_numeric and name not in refused)


def test_every_way_to_draw_levels(app):
    load(app, TABLE)
    for spread in Spread:
        for x, y in (
            ("rare", "day"),
            ("constant", "rare"),
            ("single", "lone"),
            ("many", "outlier"),
        ):
            assert not visit(app, "plot", x=x, y=y, explore=ExploreChoices(spread=spread))
    assert "2,500 levels, so the 2,477 rarest are drawn as one" in app.document.usage.notes[0]
    assert not visit(app, "plot", x="many", y="rare")
    assert not visit(app, "plot", x="rare", y="many")


def test_many_columns_at_once(app):
    load(app, TABLE)
    names = ("constant", "empty", "holes", "lone", "outlier", "day", "many", "gone")
    assert not visit(app, "plot", y="plain", explore=ExploreChoices(beside=names))
    assert not visit(app, "plot", x="constant", y="day", explore=ExploreChoices(jitter=True))
    assert not visit(app, "pairs", colour="rare", explore=ExploreChoices(pairs=names))
    assert "No row" in visit(app, "pairs", explore=ExploreChoices(pairs=("plain", "empty")))


def test_dates_are_shown_and_typed_as_dates(app):
    load(app, Table((number_column("day", [19_723, 19_753, 19_843], Kind.DATE),)))
    visit(app, "plot", x="day")
    assert ("Median", "2024-01-31") in app.grid("Summary").rows
    visit(app, "mean", x="day")
    app.type("Your guess", "2024-01-31")
    assert app.live("Your MSE (÷ n)") == "3,000.0"


@pytest.mark.parametrize("view", ["bootstrap", "shuffle"])
def test_refits_of_awkward_pairs(app, view):
    load(app, TABLE)
    for name in ("constant", "holes", "outlier", "day", "flag"):
        assert not visit(app, view, x="day", y=name) or name == "day"
        assert bool(visit(app, view, x=name, y="plain")) == (name == "constant")
    for name in ("", "empty", "lone", "many", "vast"):
        assert visit(app, view, x=name, y="plain")


@pytest.mark.parametrize("rows", [0, 1, 2])
def test_next_to_no_rows(app, rows):
    load(app, TABLE.take(np.arange(rows)))
    drew = {view for view in VIEWS if not visit(app, view, x="plain", y="day")}
    assert {"regression", "truth"} <= drew
    assert ({"plot", "pairs", "mean", "bins"} <= drew) == (rows > 0)


@pytest.mark.parametrize("silly", [-1, 10**18, 1e300, float("nan"), float("inf")])
def test_a_saved_project_may_hold_any_number(app, silly):
    load(app, TABLE.take(np.arange(40)))
    whole = silly if isinstance(silly, int) else 0
    explore = ExploreChoices(bin_width=silly, guess=silly, bins=whole, edges=(silly,) * 99)
    for view, x in (("plot", ""), ("mean", ""), ("bins", "day")):
        assert not visit(app, view, x=x, y="plain", explore=explore)
    for view, changes in (
        ("regression", {"correlation": silly * 2}),
        ("regression", {"pairs": whole}),
        ("regression", {"seed": whole - 1}),
        ("truth", {"truth": Truth(noise=silly)}),
        ("truth", {"truth": Truth(rows=whole)}),
        ("truth", {"samples": whole}),
        ("truth", {"level": silly}),
        ("bootstrap", {"level": silly}),
    ):
        choices = replace(QUICK, **changes)
        assert "must be" in visit(app, view, x="day", y="plain", simulate=choices)
    choices = SimulateChoices(cutoff=silly, shown=whole)
    assert not visit(app, "regression", simulate=choices) + visit(app, "truth", simulate=choices)


def test_truths_at_their_limits(app):
    load(app, TABLE.take(np.arange(3)))
    for truth in (Truth(0, 0, 0, 3), Truth(1e9, -1e9, 1e-9, 3), Truth(0, 1e-300, 1e9, 10_000)):
        for shape in Shape:
            choices = SimulateChoices(truth=replace(truth, shape=shape), samples=120)
            assert not visit(app, "truth", simulate=choices)
