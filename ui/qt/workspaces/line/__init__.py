"""Fit a line by hand, and see why least squares picks the one it does."""

from ui.qt.workspaces.line.loss_map import LossMapView
from ui.qt.workspaces.line.losses import Losses
from ui.qt.workspaces.line.rescale import Rescale
from ui.qt.workspaces.line.what_if import WhatIf
from ui.qt.workspaces.line.work import ShowTheWork
from ui.qt.workspaces.line.yours import YourLine

VIEWS = (YourLine, Losses, LossMapView, ShowTheWork, Rescale, WhatIf)
