"""What the rows of data near the top of a file look like, to tell other rows from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ui.files.reading.roles import Role, role

_ROWS = 100
_COLUMNS = 100
_CELLS = 10_000


@dataclass(frozen=True)
class Profile:
    fields: int
    """How many cells most rows have."""
    used: tuple[int, ...]
    numeric: frozenset[int]
    """The columns with more numbers and dates than words."""
    wordy: frozenset[int]
    rows: list[list[str]]

    def count(self, cells: Sequence[str], wanted: Role) -> int:
        """How many of a row's cells in the numeric columns, or a spread of them, have that role."""
        return sum(role(cells[at]) is wanted for at in self._spread if at < len(cells))

    @cached_property
    def _spread(self) -> list[int]:
        return sorted(self.numeric)[:: len(self.numeric) // _COLUMNS + 1]

    def fits(self, cells: Sequence[str]) -> bool:
        """No word under a numeric column, and no number under a column of words."""
        return not self.count(cells, Role.WORD) and not any(
            role(cell) is Role.VALUE for at, cell in enumerate(cells) if at in self.wordy
        )


def find_profile(rows: list[list[str]]) -> Profile:
    """From rows that are neither empty nor comments."""
    most = max(8, min(_ROWS, _CELLS // max(map(len, rows))))
    spread = rows[:: len(rows) // most + 1]
    sample = [(cells, [role(cell) for cell in cells]) for cells in spread]
    sample = [(cells, roles) for cells, roles in sample if Role.VALUE in roles] or sample
    # Wide rows weigh more, so that a list of settings doesn't outvote a short table.
    weights: Counter[int] = Counter()
    for cells, roles in sample:
        weights[len(cells)] += len(cells) - roles.count(Role.BLANK)
    fields = max(weights, key=lambda size: (weights[size], -size))
    sample = [(cells, roles) for cells, roles in sample if len(cells) == fields]
    columns = [Counter(column) for column in zip(*(roles for _, roles in sample), strict=True)]
    return Profile(
        fields,
        tuple(at for at, seen in enumerate(columns) if seen[Role.BLANK] < len(sample)),
        frozenset(at for at, seen in enumerate(columns) if seen[Role.VALUE] >= seen[Role.WORD] + 1),
        frozenset(at for at, seen in enumerate(columns) if seen[Role.WORD] > 4 * seen[Role.VALUE]),
        [cells for cells, _ in sample],
    )
