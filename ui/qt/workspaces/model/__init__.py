"""Build a model, check it, predict from it and compare it with others."""

from ui.qt.workspaces.model.check import CheckView
from ui.qt.workspaces.model.compare import CompareView
from ui.qt.workspaces.model.fit import FitView
from ui.qt.workspaces.model.predict import PredictView

VIEWS = (FitView, CheckView, PredictView, CompareView)
