"""Everything that faces a person."""

__version__ = "0.1.0"
