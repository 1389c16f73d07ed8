"""Expected values: collections.Counter and numpy's histogram2d."""

from collections import Counter

import numpy as np
import pytest

from model.lines.line import Line
from model.plotting.cloud import cloud_of, density
from model.plotting.plot_frame import Frame


@pytest.mark.parametrize("rows", [0, 1, 500, 60_000])
def test_spots_count_every_row_once(rows):
    x, y, groups = np.random.default_rng(rows).integers(0, 7, (3, rows))
    spots = cloud_of(x / 3, y / 7, groups=groups).spots
    found = {(x[i], y[i], groups[i]): n for i, n in zip(spots.first, spots.counts, strict=True)}
    assert found == Counter(zip(x, y, groups, strict=True))


def test_rare_values_that_a_sample_misses_still_turn_spots_into_a_density():
    x = np.zeros(400_000)
    x[:3_000] = np.arange(3_000)
    assert cloud_of(x, x).spots is None


def test_a_density_counts_residuals_by_pixel_and_names_the_row_under_the_pointer():
    random = np.random.default_rng(0)
    x = np.r_[random.normal(size=99_999), 7.5]
    y = 3 * x + np.r_[random.normal(size=99_999), -6.5]
    frame = Frame(-8, 8, -8, 8, 160, 80, Line(0, 3))
    counted = density(cloud_of(x, y), frame, np.zeros((1, 3)), scale=0)
    expected, *_ = np.histogram2d(3 * x - y, x, (80, 160), ((-8, 8), (-8, 8)))
    assert np.array_equal(counted.counts, expected)
    assert counted.nearest(*frame.pixels(7.4, y[-1]), reach=6) == 99_999
    assert counted.nearest(2, 2, reach=6) is None


@pytest.mark.parametrize("scale", [0.5, 1, 1.45])
def test_each_point_is_a_disc_of_its_groups_colour(scale):
    cloud = cloud_of(np.array([5.5, 6.5]), np.array([5.5, 5.5]), groups=np.array([0, 1]))
    palette = np.array([[200.0, 0, 0], [0, 100, 0]])
    counted = density(cloud, Frame(0, 12, 0, 11, 12, 11), palette, scale)
    down, across = np.mgrid[:11, :12]
    discs = np.stack([np.hypot(down - 5, across - x) <= round(2 * scale) + 0.5 for x in (5, 6)], -1)
    assert np.array_equal(counted.counts, discs.sum(-1))
    covering = discs[discs.any(-1)]
    assert np.allclose(counted.colours, covering @ palette / covering.sum(-1, keepdims=True))
