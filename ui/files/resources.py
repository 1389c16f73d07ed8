"""Where the files that ship with the app are."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parents[2] / "resources"
