"""Labs, attempts at them, and marking."""
