"""Finds things on a picture of the screen by their colours. Places are (across, down)."""

import numpy as np

from ui.qt.theme import Ink

HANDLE_RADIUS = 7


def _inked(picture, ink):
    light, _ = ink.value
    return picture == int(light[1:], 16)


def _all_round(mask, reach):
    """Where the mask holds at this distance on all four sides."""
    sides = [np.roll(mask, step, axis) for step in (-reach, reach) for axis in (0, 1)]
    return np.logical_and.reduce(sides)


def handles(picture, scale):
    """The centres of your line's handles, from the left: rings of its colour with blank insides."""
    paper = _inked(picture, Ink.PAPER)
    # Above and below the centre only, since the best fit may be drawn through it.
    blank = np.roll(paper, 4 * scale, 0) & np.roll(paper, -4 * scale, 0)
    ringed = _all_round(_inked(picture, Ink.YOURS), HANDLE_RADIUS * scale)
    places = np.argwhere((ringed & blank).T)
    groups = np.split(places, np.flatnonzero(np.diff(places[:, 0]) > HANDLE_RADIUS) + 1)
    return [group.mean(axis=0) for group in groups if len(group)]


def best_fit(picture, left, right):
    """The best fit's height as a function of the distance across, if it shows between the two."""
    down, across = np.nonzero(_inked(picture, Ink.BEST)[:, int(left) : int(right)])
    across += int(left)
    if not len(across) or np.ptp(across) < 0.9 * (right - left):
        return None
    # The legend has the same colour, so start from the median slope, which ignores it.
    one, other = np.random.default_rng(1).integers(len(across), size=(2, 2_000))
    run, rise = across[one] - across[other], down[one] - down[other]
    gaps = down - np.median(rise[run != 0] / run[run != 0]) * across
    near = abs(gaps - np.median(gaps)) < 10
    return np.polynomial.Polynomial.fit(across[near], down[near], 1)


def lowest_button(picture):
    """A place on the lowest button that is filled with the accent colour."""
    accent = _inked(picture, Ink.ACCENT)
    solid = np.logical_and.reduce([_all_round(accent, reach) for reach in (1, 2, 3)])
    down, across = np.nonzero(solid)
    return (np.median(across[down == down[-1]]), down[-1]) if len(down) else None


def shows_problem(picture):
    return _inked(picture, Ink.PROBLEM_PANEL).mean() > 0.01
