from dataclasses import replace

import pytest

from model.analysis import Analysis
from model.choices.explore import ExploreChoices
from model.choices.line import LineChoices
from model.choices.model import ModelChoices, Setting
from model.errors import PlumblineError
from model.lines.line import Line
from model.preparing.conditions import Condition, condition_of
from model.preparing.conditions import Test as Check
from model.preparing.preparation import prepare
from model.preparing.step_editing import (
    appended,
    source_name,
    with_corrections,
    with_pinned_terms,
    with_step,
)
from model.specification import Specification
from model.steps import Compute, CorrectCells, Filter, Paused, Rename, SetLevels
from model.table import Table, number_column, text_column

SOURCE = Table(
    (number_column("x", [1, 2, 4]), number_column("y", [3, 5, 6]), text_column("g", "aab"))
)


def using(name, quoted):
    model = Specification(f'y ~ log({quoted}) + I(g == "x")', f"{quoted} > 0", name)
    return Analysis(
        x=name,
        y="y",
        colour=name,
        line=LineChoices(yours=Line(1, 2)),
        explore=ExploreChoices(beside=(name,), pairs=("y", name)),
        model=ModelChoices(
            model,
            along=name,
            by=name,
            residuals_against=name,
            settings=(Setting(name, 1.0),),
            kept=(model,),
        ),
    )


def test_a_rename_carries_every_choice_and_removing_it_carries_them_back():
    step = Rename("x", "mass `kg`")
    renamed = appended(using("x", "x"), step)
    assert renamed == replace(using("mass `kg`", r"`mass \`kg\``"), steps=(step,))
    assert with_step(renamed, 0, None) == using("x", "x")
    assert with_step(renamed, 0, Paused(step)) == replace(using("x", "x"), steps=(Paused(step),))


def test_changing_a_name_reaches_later_steps_until_one_renames_it():
    steps = (Compute("a", "x"), Filter("a>1"), Rename("a", "b"), Compute("a", "y"), Filter("a>0"))
    changed = with_step(Analysis(steps, x="a", y="b"), 0, Compute("c", "x"))
    assert changed.steps[1:] == (Filter("c > 1"), Rename("c", "b"), *steps[3:])
    assert (changed.x, changed.y) == ("a", "b")


def test_a_prediction_follows_its_level_into_a_merge():
    analysis = Analysis(model=ModelChoices(settings=(Setting("g", "a"),)))
    merged = appended(analysis, SetLevels("g", ("a", "b"), ("all", "all")))
    assert merged.model.settings == (Setting("g", "all"),)


def test_corrections_gather_before_the_steps_that_use_them():
    analysis = Analysis((Rename("x", "m"), Compute("twice", "m * 2")))
    for cells in ({3: 5.0}, {1: 7.0}):
        analysis = with_corrections(analysis, SOURCE, source_name(analysis.steps, "m"), cells)
    assert [type(step) for step in analysis.steps] == [CorrectCells, Rename, Compute]
    assert prepare(SOURCE, analysis.steps).table["twice"].values.tolist() == [14, 4, 10]
    assert len(with_corrections(analysis, SOURCE, "x", {1: 1.0, 3: 4.0}).steps) == 2
    with pytest.raises(PlumblineError, match="computed"):
        source_name(analysis.steps, "twice")


@pytest.mark.parametrize(
    ("formula", "pinned"),
    [("y ~ .", "y ~ x + g"), ("log(y) ~ .^2 - g", "log(y) ~ (x + g)^2 - g"), ("y~x", "y~x")],
)
def test_a_dot_is_spelt_out_before_a_column_is_added(formula, pinned):
    analysis = Analysis(model=ModelChoices(Specification(formula)))
    assert with_pinned_terms(analysis, SOURCE).model.specification.formula == pinned


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        (Condition("x", Check.BETWEEN, (-1.5, 2.0)), [1, 2]),
        (Condition("x", Check.ABOVE, (1.0,)), [2, 3]),
        (Condition("g", Check.AMONG, ("b", 'say "no"\\')), [3]),
        (Condition("g", Check.UNEQUAL, ("b",)), [1, 2]),
        (Condition("y", Check.MISSING), []),
        (Condition("y", Check.PRESENT), [1, 2, 3]),
    ],
)
def test_a_built_condition_filters_and_can_be_read_back(condition, rows):
    text = condition.expression()
    assert prepare(SOURCE, (Filter(text),)).table.row_numbers().tolist() == rows
    assert condition_of(text) == condition


@pytest.mark.parametrize("text", ["x > y", "x >= 1 & y <= 2", "log(x) > 1", "x >", ""])
def test_other_expressions_are_not_mistaken_for_a_condition(text):
    assert condition_of(text) is None
