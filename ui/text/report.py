"""Puts a report's page together: the data, each item under its number, and the notes."""

from collections import Counter
from dataclasses import dataclass, replace

from model.analysis import Workspace
from model.report import Exhibit, Finding, Item, Report, Writing
from model.steps import Step
from ui.text.blocks import Block, Bullets, Heading, Paragraph, Picture, Tone
from ui.text.grid import Grid
from ui.text.numbers import count
from ui.text.steps import step_text

DRAWING = "Drawing…"


@dataclass(frozen=True)
class Drawn:
    """What an exhibit or a finding comes to."""

    blocks: tuple[Block, ...]
    rows: int | None = None
    """How many rows of the data it used, if there is one such number."""
    notes: tuple[str, ...] | None = None
    """None if it doesn't rest on the data, as a simulation doesn't."""
    labels: tuple[str, str] = ("", "")
    """The axes' own titles."""
    formula: str = ""
    problem: str = ""
    """Why there are no blocks."""


@dataclass(frozen=True)
class Data:
    """The data as they stand now."""

    name: str
    rows: int
    columns: int
    reading: str
    steps: tuple[Step, ...]
    prepared_rows: int
    notes: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"Analysis of {self.name}"


@dataclass(frozen=True)
class Page:
    opening: list[Block]
    sections: list[list[Block]]
    """One for each item."""
    closing: list[Block]

    def blocks(self) -> list[Block]:
        return [*self.opening, *(each for part in self.sections for each in part), *self.closing]


def item_name(item: Item) -> str:
    match item:
        case Writing():
            return "Heading" if item.heading else "Text"
        case Exhibit():
            return item.name
        case Finding():
            return item.topic.capitalize()


def own_title(name: str, x: str, y: str) -> str:
    """A plot's caption until the user writes one. A name such as “Scatterplot” says too little."""
    if not (x and y and name.lower().endswith("plot")):
        return name
    return f"Rows by {x}" if y == "rows" else f"{name}: {y} against {x}"


def item_blocks(item: Item, drawn: Drawn | None) -> list[Block]:
    """Without its number, or what sets it apart from the others."""
    if isinstance(item, Writing):
        text = item.text.strip()
        return [Heading(text) if item.heading else Paragraph(text)] if text else []
    name = item.title.strip() or item_name(item)
    if drawn is None:
        return [Paragraph(f"{name}: {DRAWING}", Tone.NOTE)]
    if drawn.problem:
        return [Paragraph(f"“{name}” can't be shown. {drawn.problem}", Tone.PROBLEM)]
    return [
        replace(block, title=name)
        if item.title.strip() and isinstance(block, Picture | Grid)
        else block
        for block in drawn.blocks
    ]


def compose(report: Report, data: Data, results: list[Drawn | None]) -> Page:
    """`results` has an entry for each item: None for writing, and for what isn't drawn yet."""
    used = {drawn.rows for drawn in results if drawn and drawn.rows is not None}
    formulas = {drawn.formula for drawn in results if drawn and drawn.formula}
    numbers: Counter[str] = Counter()
    sections, noted = [], []
    for item, drawn in zip(report.items, results, strict=True):
        blocks, name = item_blocks(item, drawn), item_name(item)
        if drawn and blocks and not drawn.problem and not isinstance(item, Writing):
            if isinstance(first := blocks[0], Picture | Grid):
                numbers[kind := "Figure" if isinstance(first, Picture) else "Table"] += 1
                name = f"{kind} {numbers[kind]}"
                blocks[0] = replace(first, title=f"{name}. {first.title}")
            remarks = [f"Model: {drawn.formula}."] if drawn.formula and len(formulas) > 1 else []
            if isinstance(first, Grid) and first.note:
                remarks.append(first.note)
            if drawn.rows is not None and len(used) > 1:
                remarks.append(f"From {count(drawn.rows, 'row')}.")
            if drawn.notes is not None:
                remarks += _other_steps(item.analysis.steps, data.steps)
                noted.append((name, drawn.notes))
            elif item.analysis.workspace is Workspace.SIMULATE:
                remarks.append("Simulated, and not from the data.")
            blocks = _remarked(blocks, " ".join(remarks))
        sections.append(blocks)
    return Page(_opening(report, data, used, formulas), sections, _closing(data, noted))


def _other_steps(own: tuple[Step, ...], listed: tuple[Step, ...]) -> list[str]:
    if own == listed:
        return []
    if own == listed[: len(own)]:
        return [f"Made before step {len(own) + 1} of the data's preparation."]
    return [f"Made with other steps than those listed: {'; '.join(map(step_text, own))}."]


def _remarked(blocks: list[Block], remark: str) -> list[Block]:
    if isinstance(last := blocks[-1], Picture):
        return [*blocks[:-1], replace(last, note=remark)]
    return [*blocks, Paragraph(remark, Tone.NOTE)] if remark else blocks


def _opening(report: Report, data: Data, used: set[int], formulas: set[str]) -> list[Block]:
    blocks: list[Block] = [Heading(report.title.strip() or data.title, 1)]
    if author := report.author.strip():
        blocks.append(Paragraph(author))
    size = f"{count(data.rows, 'row')} and {count(data.columns, 'column')}"
    told = [f"The data are “{data.name}”, with {size}{data.reading and f' ({data.reading})'}."]
    blocks.append(Heading("Data"))
    if data.steps:
        steps = (f"Step {at}. {step_text(step)}." for at, step in enumerate(data.steps, 1))
        blocks += [Paragraph(f"{told.pop()} They were prepared as follows."), Bullets(tuple(steps))]
        told.append(f"That leaves {count(data.prepared_rows, 'row')}.")
    if len(used) > 1:
        told.append("The results below use different rows, and each says how many.")
    for rows in used if len(used) == 1 else ():
        fewer = f"{count(rows, 'row')}; the notes say why"
        told.append(f"The results use {'every row' if rows == data.prepared_rows else fewer}.")
    model = [Paragraph(f"The model is {formula}.") for formula in formulas if len(formulas) == 1]
    return [*blocks, Paragraph(" ".join(told)), *model]


def _closing(data: Data, noted: list[tuple[str, tuple[str, ...]]]) -> list[Block]:
    """A note that doesn't hold for every result names those that it is about."""
    owners: dict[str, list[str]] = {}
    for name, notes in noted:
        for note in dict.fromkeys(notes):
            owners.setdefault(note, []).append(name)
    lines = list(data.notes)
    for note, names in owners.items():
        others = [name for name, notes in noted if note not in notes]
        about = f"All but {', '.join(others)}" if 2 * len(others) < len(names) else ", ".join(names)
        if note not in data.notes:
            lines.append(f"{about}: {note}" if others else note)
    nothing = Paragraph("Nothing was left out, and nothing had to be guessed.")
    return [Heading("Notes"), Bullets(tuple(lines)) if lines else nothing]
