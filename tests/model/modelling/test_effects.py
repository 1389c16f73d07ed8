"""Expected curves come from statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from model.choices.model import Setting
from model.modelling.effects import effect_of, height_range, traces_of
from model.modelling.exclusion import contrast_of
from model.modelling.forecast import forecast_of
from model.modelling.predictors import fitted_model
from model.preparing.preparation import prepare
from model.specification import Specification
from model.steps import ExcludeRows
from model.table import Table, number_column, text_column

RANDOM = np.random.default_rng(3)
DATA = pd.DataFrame({name: RANDOM.uniform(1, 9, 90) for name in "abw"})
DATA["g"] = RANDOM.choice(list("pqqr"), 90)
DATA["k"] = RANDOM.choice([4.0, 6, 6, 8], 90)
DATA["y"] = np.exp(0.2 * DATA.a + 0.1 * DATA.b + (DATA.g == "q") + RANDOM.normal(0, 0.2, 90))
TABLE = Table((*(number_column(n, DATA[n]) for n in "yabwk"), text_column("g", DATA.g)))


def drawn(formula, along="", by=None, own_units=False, adjusted=False):
    model = fitted_model(TABLE, Specification(formula))
    effect = effect_of(model, along, by, own_units, adjusted)
    return effect, traces_of(effect, model.values(), effect.cloud.x_range)


def expected(formula, **columns):
    return smf.ols(formula, DATA).fit().get_prediction(pd.DataFrame(columns)).summary_frame()


def test_a_line_for_each_level_with_the_rest_at_their_medians():
    effect, traces = drawn("y ~ a * g + b")
    assert effect.lines == ("p", "q", "r")
    for level, trace in zip(effect.lines, traces, strict=True):
        theirs = expected("y ~ a * g + b", a=trace.x, g=level, b=DATA.b.median())
        assert trace.heights.fit == pytest.approx(theirs["mean"].to_numpy())
        assert trace.heights.conf_low == pytest.approx(theirs.mean_ci_lower.to_numpy())
        assert trace.heights.pred_high == pytest.approx(theirs.obs_ci_upper.to_numpy())
        assert np.nanmax(trace.supported) == DATA.a[DATA.g == level].max()


def test_data_and_curve_share_a_scale_whether_logged_or_not():
    effect, (trace,) = drawn("log10(y) ~ log2(a)")
    assert effect.cloud.x == pytest.approx(np.log2(DATA.a.to_numpy()))
    assert effect.cloud.y == pytest.approx(np.log10(DATA.y.to_numpy()))
    line = np.polyfit(effect.cloud.x, effect.cloud.y, 1)
    assert trace.heights.fit == pytest.approx(np.polyval(line, trace.x))
    effect, (trace,) = drawn("log10(y) ~ log2(a)", own_units=True)
    assert effect.cloud.y == pytest.approx(DATA.y.to_numpy())
    assert trace.heights.fit == pytest.approx(10 ** np.polyval(line, np.log2(trace.x)))


def test_categories_alone_give_the_group_means():
    for formula, name in (("y ~ g", "g"), ("y ~ factor(k)", "k")):
        effect, (trace,) = drawn(formula)
        assert trace.heights.fit == pytest.approx(DATA.groupby(name).y.mean().to_numpy())
        assert effect.cloud.x.round().tolist() == pd.factorize(DATA[name], sort=True)[0].tolist()


def test_the_mean_alone_is_level_across_the_rows():
    effect, (trace,) = drawn("y ~ 1")
    assert effect.cloud.x_range == (1, 90)
    assert trace.heights.fit == pytest.approx(DATA.y.mean())


def test_two_interacting_numbers_give_lines_at_the_quartiles():
    assert drawn("y ~ a * b + g")[0].lines == pytest.approx(
        DATA.b.quantile([0.25, 0.5, 0.75]).tolist()
    )
    assert drawn("y ~ a + b")[0].lines == ()
    assert drawn("y ~ a + g", "gone", "gone too")[0].lines == ("p", "q", "r")


def test_adjusted_points_keep_their_residuals_about_the_curve():
    effect, _ = drawn("y ~ a + b + g", by="", adjusted=True)
    curve = expected("y ~ a + b + g", a=DATA.a, b=DATA.b.median(), g=DATA.g.mode()[0])["mean"]
    residuals = smf.ols("y ~ a + b + g", DATA).fit().resid
    assert effect.cloud.y == pytest.approx((curve + residuals).to_numpy())


def test_the_axis_holds_the_data_and_the_curve():
    effect, traces = drawn("y ~ a")
    low, high = height_range(effect, traces, None, (), False)
    assert low <= min(DATA.y.min(), traces[0].heights.fit.min())
    assert high >= DATA.y.max()


def test_settings_that_no_longer_suit_give_way_to_typical_values():
    model = fitted_model(TABLE, Specification("y ~ log(a) + g + factor(k)"))
    odd = [Setting("a", "text"), Setting("g", "gone"), Setting("k", 5.0), Setting("b", 1.0)]
    assert model.values(odd) == {"a": DATA.a.median(), "g": DATA.g.mode()[0], "k": DATA.k.mode()[0]}
    assert "log(a)" in forecast_of(model, model.values([Setting("a", -1.0)])).problem


def test_before_and_after_are_the_fits_with_and_without_the_rows():
    now = fitted_model(prepare(TABLE, (ExcludeRows((1, 2)),)).table, Specification("y ~ a"))
    contrast = contrast_of(TABLE, (), now, "")
    assert contrast.excluded.x.tolist() == DATA.a[:2].tolist()
    for (trace,), rows in ((contrast.before_traces, DATA), (contrast.after_traces, DATA[2:])):
        assert trace.heights.fit == pytest.approx(
            np.polyval(np.polyfit(rows.a, rows.y, 1), trace.x)
        )
