import numpy as np
import pytest

from model.exploring.guessing import guessing_of
from model.table import Table, number_column


@pytest.mark.parametrize("offset", [0, 1.7e9])
@pytest.mark.parametrize("rows", [1, 2, 7, 500])
def test_losses_equal_a_pass_over_the_rows(rows, offset):
    random = np.random.default_rng(rows)
    y = offset + random.standard_t(2, rows).round(1)
    guessing = guessing_of(Table((number_column("y", np.r_[y, np.nan, np.inf]),)), "y")
    guesses = np.r_[y[:5], offset + random.normal(0, 50, 20)]
    misses = y - guesses[:, None]
    assert guessing.losses(guesses, False) == pytest.approx((misses**2).mean(axis=1), rel=1e-6)
    assert guessing.losses(guesses, True) == pytest.approx(abs(misses).mean(axis=1), rel=1e-12)
    for absolute in (False, True):
        least = guessing.loss(guessing.answer(absolute), absolute)
        assert least <= guessing.losses(guesses, absolute).min() * (1 + 1e-12)
    assert [note.split(" where ")[1] for note in guessing.notes] == [
        "“y” is missing.",
        "“y” is infinite.",
    ]
