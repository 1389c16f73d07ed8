"""Numbers, sentences and tables as text: one source for screen, report and terminal."""
