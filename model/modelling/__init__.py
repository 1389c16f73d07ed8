"""Building, picturing, checking and comparing models."""
