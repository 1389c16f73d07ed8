"""A closed language in the notation of R, for formulas, filters and computed columns."""
