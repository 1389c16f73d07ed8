"""Columns made ready to draw, for any workspace."""
