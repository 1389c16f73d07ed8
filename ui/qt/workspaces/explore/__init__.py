"""Explore: from one column's shape, through its mean, to the means that depend on x."""

from ui.qt.workspaces.explore.bins import ConditionalMeans
from ui.qt.workspaces.explore.mean import GuessTheMean
from ui.qt.workspaces.explore.pairs import Pairs
from ui.qt.workspaces.explore.plot import SuitedPlot

VIEWS = (SuitedPlot, Pairs, GuessTheMean, ConditionalMeans)
