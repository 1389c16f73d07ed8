"""Plots: one widget, and the layers that it draws."""
