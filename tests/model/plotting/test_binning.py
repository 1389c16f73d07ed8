import numpy as np
import pytest

from model.plotting.binning import MOST_BINS, histogram_of, ranked_of, snapped, width_ladder

RANDOM = np.random.default_rng(5)
VALUES = {
    "normal": RANDOM.normal(size=999),
    "heavy tails": RANDOM.standard_cauchy(5_000),
    "ties": RANDOM.integers(1, 6, 5_000) + 0.0,
    "timestamps": 1.7e9 + RANDOM.uniform(0, 1e-3, 100),
    "neighbours": np.array([1.0, np.nextafter(1.0, 2)]),
    "constant": np.full(4, -0.3),
    "zeros": np.zeros(3),
    "tiny": RANDOM.normal(size=50) * 1e-90,
    "vast": RANDOM.normal(size=50) * 1e99,
}


@pytest.mark.parametrize("width", [None, 0.1, 1e-300, 1e300, -1.0, float("nan"), float("inf")])
@pytest.mark.parametrize("name", VALUES)
def test_every_value_is_in_one_bin_as_numpy_counts_them(name, width):
    histogram = histogram_of(ranked_of(VALUES[name]), width)
    assert (np.diff(histogram.edges) > 0).all()
    assert len(histogram.counts) <= MOST_BINS + 2
    assert histogram.counts.sum() == len(VALUES[name])
    assert histogram.counts.tolist() == np.histogram(VALUES[name], histogram.edges)[0].tolist()


def test_a_value_on_an_edge_starts_its_bin_whatever_binary_rounding_does():
    histogram = histogram_of(ranked_of(np.arange(100) / 10), 0.1)
    assert histogram.counts.tolist() == [1] * 100


def test_whole_numbers_leave_no_false_gaps():
    assert histogram_of(ranked_of(VALUES["ties"])).edges.tolist() == [1, 2, 3, 4, 5, 6]


def test_no_values_give_empty_bins():
    assert not histogram_of(ranked_of(np.array([np.nan, np.inf]))).counts.any()


def test_bins_know_their_rows_and_the_selection():
    ranked = ranked_of(np.array([2.5, np.nan, 0.5, 2.0, -np.inf]), np.arange(5))
    histogram = histogram_of(ranked, 1)
    assert sorted(histogram.rows(np.array([2]))) == [0, 3]
    assert histogram.selected_counts(np.array([1, 1, 1, 0, 0], bool)).tolist() == [1, 0, 1]
    assert histogram.selected_counts(np.array([0, 0, 0, 1, 0], bool)).tolist() == [0, 0, 1]


@pytest.mark.parametrize("name", VALUES)
def test_quantiles_match_numpy_and_the_slider_has_room(name):
    ranked, shares = ranked_of(VALUES[name]), [0, 0.025, 0.25, 0.5, 1]
    assert list(map(ranked.quantile, shares)) == pytest.approx(np.quantile(VALUES[name], shares))
    assert len(width_ladder(*ranked.span)) > 10


def test_snapping_gives_the_number_a_person_would_type():
    assert [snapped(0.31, 0.1), snapped(-19.93, 0.2), snapped(1234, 50)] == [0.3, -20, 1250]
