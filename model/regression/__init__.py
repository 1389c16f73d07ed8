"""The one engine: a formula and a table to a fit, its results and its predictions."""
