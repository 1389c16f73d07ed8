"""Applying and editing the steps that prepare a table."""
