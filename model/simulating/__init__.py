"""Seeded simulations and resampling."""
