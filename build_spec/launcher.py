"""The wheel's `plumbline/__init__.py`.

`main`, `ui` and `model` are installed inside this package and not in site-packages, where a
student's own model.py would collide with them.
"""

import sys
from pathlib import Path


def launch() -> None:
    sys.path.insert(0, str(Path(__file__).parent))
    from main import main

    sys.exit(main())
