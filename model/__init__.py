"""The mathematics: numpy and the standard library, with no I/O and no widgets."""
