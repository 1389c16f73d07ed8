"""Pieces of the sentences that say what the reader decided."""

from collections.abc import Sequence

_LISTED = 5


def quoted(text: str, limit: int = 40) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"


def listed(items: Sequence[str], total: int | None = None) -> str:
    """“a, b and c”, or the first few and how many more of `total` there are."""
    shown = list(items[:_LISTED])
    if more := (len(items) if total is None else total) - len(shown):
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def on_lines(lines: Sequence[int]) -> str:
    """“line 4”, “lines 4 to 9” or “lines 4, 7 and 9”, from ascending numbers."""
    if len(lines) == 1:
        return f"line {lines[0]}"
    if len(lines) > 2 and lines[-1] - lines[0] == len(lines) - 1:
        return f"lines {lines[0]} to {lines[-1]}"
    return f"lines {listed([str(line) for line in lines[:_LISTED]], len(lines))}"


def left_out(lines: Sequence[int], reason: str) -> str:
    return f"Left out {on_lines(lines)}: {reason}."


def setting(switch: str) -> str:
    """Where a decision is changed. The window and the command line show the same notes."""
    return f"in “How the file was read” (on the command line, {switch})"
