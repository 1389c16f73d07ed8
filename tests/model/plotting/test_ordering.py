"""Against numpy's stable sort."""

import numpy as np
import pytest

from model.plotting.ordering import sorted_positions


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("rows", [0, 1, 2, 5_000])
def test_ties_keep_their_order_and_missing_values_come_last(rows, descending):
    random = np.random.default_rng(rows)
    tied = random.choice([-np.inf, -1, -0.0, 0.0, 2.5, np.inf, np.nan], rows)
    for key in (tied, random.normal(size=rows), np.full(rows, np.nan)):
        expected = np.argsort(-key if descending else key, kind="stable")
        assert np.array_equal(sorted_positions(key, descending), expected)
