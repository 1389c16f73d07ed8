"""One or two columns described, from the mean to conditional means."""
