"""Parts of the window that every workspace shares."""
