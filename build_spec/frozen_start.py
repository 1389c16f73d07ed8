"""Runs before main.py in the standalone app, to make up for what freezing changes."""

import os
import sys
from types import ModuleType

# pyqtgraph imports Qt's OpenGL bindings and subclasses one widget, but uses them only when told to
# draw with OpenGL, which Plumbline never does. Empty stand-ins save 10 MB.
for name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
    sys.modules[name] = ModuleType(name)
vars(sys.modules["PySide6.QtOpenGLWidgets"])["QOpenGLWidget"] = type("QOpenGLWidget", (), {})

# A windowed Windows program has no standard streams.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115

# A browser or file manager that the app starts must load the system's libraries, not ours.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
