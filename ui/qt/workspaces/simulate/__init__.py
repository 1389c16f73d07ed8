"""Simulate: what chance alone does to a line."""

from ui.qt.workspaces.simulate.bootstrap import BootstrapSlope
from ui.qt.workspaces.simulate.regression import RegressionToTheMean
from ui.qt.workspaces.simulate.shuffle import ShuffleTest
from ui.qt.workspaces.simulate.truth import TrueLine

VIEWS = (RegressionToTheMean, TrueLine, BootstrapSlope, ShuffleTest)
