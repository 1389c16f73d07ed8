"""Applies the steps to a table."""

from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from model.errors import PlumblineError
from model.progress import checkpoint
from model.steps import Paused, Step
from model.table import Table

MAX_STEPS = 500


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    notes: tuple[str, ...] = ()
    """Sentences on what the steps left out, corrected or couldn't do."""
    before: "Prepared | None" = field(default=None, repr=False)
    """As things stood before the last step."""

    def tables(self) -> list[Table]:
        """The source, then the table after each step."""
        stages = [self]
        while earlier := stages[-1].before:
            stages.append(earlier)
        return [stage.table for stage in reversed(stages)]


# Whatever is still in use, such as by undo, is shared and not computed again. A value keeps alive
# the object whose id is in its key.
_in_use: WeakValueDictionary[tuple[int, Step | None], Prepared] = WeakValueDictionary()


def prepare(table: Table, steps: tuple[Step, ...]) -> Prepared:
    """Raises if a step doesn't suit the table. `carry_over` pauses such a step instead."""
    prepared = _start(table, steps)
    for number, step in enumerate(steps, 1):
        try:
            prepared = _advance(prepared, step, number, table)
        except PlumblineError as error:
            if number == len(steps):
                raise
            raise PlumblineError(f"Step {number} can't be applied. {error}") from error
    return prepared


def carry_over(table: Table, steps: tuple[Step, ...]) -> tuple[tuple[Step, ...], Prepared]:
    """For changed data: pauses each step that no longer suits, and resumes each that does again."""
    prepared, carried = _start(table, steps), []
    for number, listed in enumerate(steps, 1):
        step = listed.step if isinstance(listed, Paused) and listed.reason else listed
        try:
            prepared = _advance(prepared, step, number, table)
        except PlumblineError as error:
            assert not isinstance(step, Paused)
            step = Paused(step, str(error))
            prepared = _advance(prepared, step, number, table)
        carried.append(step)
    return tuple(carried), prepared


def _start(table: Table, steps: tuple[Step, ...]) -> Prepared:
    if len(steps) > MAX_STEPS:
        raise PlumblineError(f"A project may have at most {MAX_STEPS} steps.")
    return _in_use.setdefault((id(table), None), Prepared(table))


def _advance(before: Prepared, step: Step, number: int, source: Table) -> Prepared:
    # Here, so that the window opens without loading the expression language.
    from model.preparing.step_effects import apply_step

    checkpoint()
    if known := _in_use.get(key := (id(before), step)):
        return known
    if isinstance(step, Paused):
        table, notes = before.table, [f"Step {number} is not applied. {step.reason}".strip()]
    else:
        table, notes = apply_step(before.table, step, source)
    made = _in_use[key] = Prepared(table, tuple(dict.fromkeys((*before.notes, *notes))), before)
    return made
