"""A hand-drawn line and its losses, at a cost that doesn't grow with the rows."""
