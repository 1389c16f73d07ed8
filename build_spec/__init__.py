"""Setting up, checking and packaging Plumbline. None of this is imported by the app."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
