"""Picks one of a file's sheets or data frames."""

from collections.abc import Sequence

from model.errors import PlumblineError


def chosen_part(asked: str, names: Sequence[str], noun: str) -> str:
    """By name, in any case, or by its number from 1."""
    known = {str(at): name for at, name in enumerate(names, 1)}
    known |= {name.strip().casefold(): name for name in names} | {name: name for name in names}
    if found := known.get(asked) or known.get(asked.strip().casefold()):
        return found
    there = ", ".join(f"“{name}”" for name in names[:30])
    raise PlumblineError(f"There is no {noun} named “{asked}”. The file has {there}.")
