"""What each column is called: as written, but never blank and never twice."""

from collections import Counter

from model.errors import PlumblineError
from ui.files.reading.dates import is_date
from ui.files.reading.notes import listed, quoted
from ui.files.reading.numbers import is_number, tidy
from ui.files.reading.profile import Profile
from ui.files.reading.records import SPACES, Row
from ui.files.reading.shapes import shape_of


def find_labels(
    header: Row | None, above: Row | None, rows: list[Row], profile: Profile, notes: list[str]
) -> list[str]:
    """One label for each cell of the data `rows`, blank where the file gives none."""
    if header is None:
        notes.append("No line of names was found, so the columns are called V1, V2 and so on.")
        return [""] * max(profile.fields, len(rows[0].cells))
    labels = [tidy(cell) for cell in header.cells]
    if above and len(above.cells) == len(labels) and sum(map(bool, above.cells)) > 1:
        labels = _with_group_row(labels, [tidy(cell) for cell in above.cells])
    while len(labels) > profile.fields and not labels[-1]:
        labels.pop()
    if len(labels) > max(len(row.cells) for row in rows):
        labels = _fewer(header, labels, profile.fields, notes)
    elif len(labels) <= max(profile.used, default=0):
        _check_row_names(header, rows, profile)
        notes.append("The names are one short, so the first column was taken as row names, “V1”.")
        labels.insert(0, "")
    return labels + [""] * (profile.fields - len(labels))


def _with_group_row(labels: list[str], groups: list[str]) -> list[str]:
    """The group row names a column that has no name, or that it alone tells from others."""
    uses, group_uses = Counter(labels), Counter(groups)
    return [
        group
        if not label or (uses[label] > 1 and group_uses[group] == 1 and group and after)
        else label
        for label, group, after in zip(labels, groups, [*groups[1:], "end"], strict=True)
    ]


def _fewer(header: Row, labels: list[str], fields: int, notes: list[str]) -> list[str]:
    """Names such as “Weight, kg” or “Weight (kg)” are cut in two by a comma or a space."""
    spaced, whole = bool(header.text), list[str]()
    for cell, label in zip(header.cells, labels, strict=False):
        if whole and cell.startswith(("(", "[") if spaced else " "):
            whole[-1] += f"{' ' if spaced else ', '}{label}"
        elif whole or not label.endswith(":"):
            whole.append(label)
    if len(whole) == fields:
        return whole
    if not spaced:
        return labels  # The last columns are empty.
    notes.append(
        f"Line {header.line} has {len(labels)} words for {fields} columns, so the columns are "
        "called V1, V2 and so on. Put quotes around names that hold a space."
    )
    return []


def _check_row_names(header: Row, rows: list[Row], profile: Profile) -> None:
    """R leaves out one name, that of a first column whose cells all differ."""
    named, needed = len(header.cells), max(profile.used) + 1
    firsts = [cells[0] for cells in profile.rows]
    uneven = any(len(row.cells) == named for row in rows if profile.fits(row.cells[:1]))
    if named < needed - 1 or len(set(firsts)) < len(firsts) or uneven or _is_cut(rows, profile):
        line = next(row.line for row in rows if len(row.cells) == profile.fields)
        raise PlumblineError(
            f"Line {header.line} has {named:,} names, but line {line} has {needed:,} cells. Give "
            "every column a name, and put quotes around numbers and text that hold the separator."
        )


def _is_cut(rows: list[Row], profile: Profile) -> bool:
    """Whether the extra cell may be half of a value, such as 2,5 or a date with its time."""
    full = [row for row in rows[:50] if len(row.cells) == profile.fields]
    is_whole = {",": is_number, SPACES: is_date}.get(full[0].bare if full else "")
    return is_whole is not None and any(
        all(is_whole(shape_of(row.bare.join(row.cells[at : at + 2]))) for row in full)
        for at in range(profile.fields - 1)
    )


def unique_names(labels: list[str], places: list[int], notes: list[str]) -> list[str]:
    """A blank name becomes V and its column's place; a repeated one gets “_2”, “_3”, …"""
    taken, met = set(labels), set[str]()
    copies: dict[str, int] = {}
    names, renamed = [], []
    for label, place in zip(labels, places, strict=True):
        name = stem = label or f"V{place + 1}"
        if stem in met or (not label and stem in taken):
            while name in taken:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem}_{copies[stem]}"
            renamed.append(quoted(name))
        met.add(name)
        taken.add(name)
        names.append(name)
    if renamed:
        notes.append(f"Names that come again were numbered: {listed(renamed)}.")
    return names
