"""Reading and writing files, with no Qt."""
