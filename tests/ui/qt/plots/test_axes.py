import numpy as np
import pytest

from ui.qt.plots.axes import Axis


@pytest.mark.parametrize("dates", [False, True])
def test_ticks_are_in_range_few_and_distinct_at_any_zoom(dates):
    random = np.random.default_rng(0)
    for _ in range(400):
        low = random.normal() * 10.0 ** random.integers(-8, 13)
        high = low + abs(low) * 10.0 ** random.uniform(-9, 2)
        ticks = Axis(dates=dates).ticks(low, high, 8)
        assert len(ticks) <= 10
        assert all(low <= at <= high for at, _ in ticks)
        assert len({text for _, text in ticks}) == len(ticks) or dates


def test_dates_tick_on_round_days():
    assert [text for _, text in Axis(dates=True).ticks(18_600, 19_800, 4)] == [
        "2021",
        "2022",
        "2023",
        "2024",
    ]
    assert [text for _, text in Axis(dates=True).ticks(19_782.4, 19_783.1, 3)] == [
        "2024-02-29 12:00",
        "18:00",
        "2024-03-01",
    ]
