"""Expected tables are worked out by hand, or with plain numpy in the test."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from model.analysis import Analysis
from model.errors import PlumblineError
from model.preparing.preparation import MAX_STEPS, carry_over, prepare
from model.preparing.step_editing import with_corrections, with_exclusion
from model.specification import Specification
from model.steps import (
    Compute,
    CorrectCells,
    ExcludeRows,
    Filter,
    Paused,
    Rename,
    SaveFit,
    SetKind,
    SetLevels,
)
from model.table import Kind, Table, number_column, text_column

X, Y, G = [1, 2, 3, 4, np.nan, 6], [2, 1, 5, 9, 7, 8], ["a", "b", "c", "a", None, "b"]


def table_of(x=X, y=Y, g=G):
    return Table((number_column("x", x), number_column("y", y), text_column("g", g)))


def cells(table, name):
    return [table[name].cell(position) for position in range(len(table))]


def test_rows_keep_their_numbers_and_every_loss_is_told():
    prepared = prepare(table_of(), (Filter("x > 1"), ExcludeRows((1, 4))))
    assert prepared.table.row_numbers().tolist() == [2, 3, 6]
    assert cells(prepared.table, "y") == [1, 5, 8]
    assert prepared.notes == (
        "The filter x > 1 left out 2 rows, 1 of them for a missing value.",
        "Excluded by hand: 1 row (row 4).",
    )


def test_a_step_sees_only_the_rows_that_earlier_steps_kept():
    steps = (Compute("all", "y - mean(y)"), Filter("y > 5"), Compute("kept", "y - mean(y)"))
    table = prepare(table_of(), steps).table
    assert cells(table, "kept") == [1, -1, 0]
    assert cells(table, "all") == pytest.approx([9 - 32 / 6, 7 - 32 / 6, 8 - 32 / 6])


def test_a_filter_may_keep_nothing_and_later_steps_still_run():
    steps = (Filter("x > 99"), ExcludeRows((2,)), Compute("z", "log(x)"), Rename("z", "w"))
    table = prepare(table_of(), steps).table
    assert (len(table), table.names) == (0, ("x", "y", "g", "w"))


def test_levels_merge_and_those_not_listed_come_last():
    prepared = prepare(table_of(), (SetLevels("g", ("c", "a", "gone"), ("m", "m", "m")),))
    column = prepared.table["g"]
    assert (column.levels, column.kind) == (("m", "b"), Kind.BINARY)
    assert cells(prepared.table, "g") == ["m", "b", "m", "m", None, "b"]
    assert "“gone”" in prepared.notes[0] and "“b”" in prepared.notes[1]


def test_a_correction_drops_the_slip_and_leaves_the_source_alone():
    source = table_of()
    steps = (CorrectCells("g", (3, 5), ("A", "b")), CorrectCells("x", (1, 5), (None, 5.0)))
    table = prepare(source, steps).table
    assert table["g"].levels == ("a", "A", "b")
    assert cells(table, "g") == ["a", "b", "A", "a", "b", "b"]
    assert cells(table, "x") == [None, 2, 3, 4, 5, 6]
    assert cells(source, "g") == G


def test_a_third_value_ends_a_binary_column():
    source = Table((number_column("b", [0, 1, 1], Kind.BINARY),))
    assert prepare(source, (CorrectCells("b", (3,), (2.0,)),)).table["b"].kind is Kind.CONTINUOUS


def test_a_saved_fit_is_numpys_and_missing_where_a_row_was_left_out():
    table = prepare(table_of(), (SaveFit(Specification("y ~ x"), "fit", "resid"),)).table
    x, y = np.array(X), np.array(Y)
    line = np.polyval(np.polyfit(x[~np.isnan(x)], y[~np.isnan(x)], 1), x)
    np.testing.assert_allclose(table["fit"].values, line)
    np.testing.assert_allclose(table["resid"].values, y - line)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Filter("z > 1"), "no column named “z”"),
        (Filter("x + 1"), "true or false"),
        (Compute("x", "y"), "already a column"),
        (Compute(" ", "y"), "name"),
        (Rename("x", "y"), "already a column"),
        (SetKind("g", Kind.DATE), "can't be dates"),
        (SetLevels("x", ("1",), ("a",)), "no levels"),
        (SetLevels("g", ("q",), ("a",)), "none of the levels"),
        (SetLevels("g", ("a", "b"), ("a",)), "needs a name"),
        (ExcludeRows((7,)), "no row 7"),
        (ExcludeRows((0, 2)), "no row 0"),
        (ExcludeRows((2**63 + 5,)), "no row"),
        (ExcludeRows(tuple(range(1, 250_002))), "Use a filter"),
        (CorrectCells("x", (1,), ("a",)), "holds numbers"),
        (CorrectCells("g", (1,), (1.0,)), "holds text"),
        (CorrectCells("x", (1, 2), (1.0,)), "one value for each"),
        (SaveFit(Specification("y ~ x"), "fit", "fit"), "already a column"),
    ],
)
def test_a_step_that_does_not_suit_is_refused_or_paused(step, words):
    source = table_of()
    with pytest.raises(PlumblineError, match=words):
        prepare(source, (step,))
    (paused,), prepared = carry_over(source, (step,))
    assert paused.step == step and words in paused.reason
    assert prepared.table is source and "Step 1 is not applied" in prepared.notes[0]


def test_too_many_steps_are_refused():
    with pytest.raises(PlumblineError, match="at most"):
        prepare(table_of(), (Filter("TRUE"),) * (MAX_STEPS + 1))


def by_hand():
    source = table_of()
    analysis = with_exclusion(Analysis(), source, np.array([4]))
    return with_corrections(analysis, source, "y", {2: 3.0}).steps


@pytest.mark.parametrize(
    "changed",
    [
        table_of([*X, 7], [*Y, 1], [*G, "A"]),
        table_of(y=[99, *Y[1:]]),
        Table(table_of().columns[::-1]),
        table_of().with_column(number_column("new", [1, np.nan, 1, np.nan, 1, 1])),
        table_of().with_column(text_column("x", ["one", "2", "3", "4", None, "6"])),
    ],
)
def test_steps_by_row_number_survive_changes_elsewhere(changed):
    assert carry_over(changed, by_hand())[0] == by_hand()


def test_shifted_rows_pause_steps_by_row_number_until_they_shift_back():
    shifted = table_of([0, *X], [0, *Y], ["a", *G])
    steps, prepared = carry_over(shifted, (*by_hand(), Filter("x < 6"), Paused(Filter("x > 2"))))
    assert [bool(getattr(step, "reason", "")) for step in steps] == [True, True, False, False]
    assert cells(prepared.table, "y") == [0, 2, 1, 5, 9]
    assert carry_over(table_of(), steps)[0] == (*by_hand(), *steps[2:])


def test_earlier_steps_are_shared_while_in_use_and_then_freed():
    source, first = table_of(), Compute("z", "x * 2")
    before = prepare(source, (first,))
    after = prepare(source, (replace(first), Filter("x > 1")))
    assert after.table["z"].stored is before.table["z"].stored
    assert after.table["x"].stored is source["x"].stored
    watched = weakref.ref(source)
    del source, before, after
    gc.collect(0)
    assert watched() is None


@pytest.mark.parametrize("seed", range(20))
def test_random_filters_and_exclusions_agree_with_a_mask(seed):
    random = np.random.default_rng(seed)
    x = np.where(random.random(60) < 0.1, np.nan, random.normal(size=60))
    keep, steps = np.ones(60, bool), []
    for _ in range(5):
        if random.random() < 0.5:
            steps.append(Filter(f"x < {(limit := float(random.uniform(0, 3)))!r}"))
            keep &= x < limit
        else:
            rows = random.choice(60, 6, replace=False)
            steps.append(ExcludeRows(tuple((rows + 1).tolist())))
            keep[rows] = False
    table = prepare(Table((number_column("x", x),)), tuple(steps)).table
    np.testing.assert_array_equal(table.row_numbers(), np.flatnonzero(keep) + 1)
    np.testing.assert_array_equal(table["x"].values, x[keep])
