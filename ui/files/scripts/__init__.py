"""An R or Python script that repeats the steps and the model. Importing this is cheap."""

import os
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from pathlib import Path

from model.errors import PlumblineError
from model.specification import Specification
from model.steps import Step
from ui.files.atomic import atomic_write, refuse_data_file
from ui.files.source import Source


class Language(StrEnum):
    R = "R"
    PYTHON = "py"


FORMATS = {Language.R: "R script", Language.PYTHON: "Python script"}


@dataclass(frozen=True)
class Script:
    text: str
    copy: Path | None = None
    """The clean copy of the data that it reads, if it can't read the source."""

    @property
    def note(self) -> str:
        return f"It reads “{self.copy.name}”, a clean copy of the data." if self.copy else ""


def language_of(path: Path) -> Language:
    for language in Language:
        if path.suffix.lower() == f".{language.lower()}":
            return language
    raise PlumblineError("A script's file name must end in .R or .py.")


def draft_script(
    source: Source, steps: tuple[Step, ...], specification: Specification, language: Language
) -> Script:
    """Writes no file, so its `copy` doesn't exist yet."""
    from ui.files.scripts.plan import Plan

    plan = Plan(source, steps, specification)
    copy = None if plan.reads_source else Path(f"{Path(source.name).stem} clean.csv")
    return Script(plan.script(language, copy), copy)


def write_script(
    source: Source, steps: tuple[Step, ...], specification: Specification, path: Path
) -> Script:
    """Writes the script and, if it needs one, a clean copy of the data beside it."""
    from ui.files.scripts.data_file import clean_csv
    from ui.files.scripts.plan import Plan

    language = language_of(path)
    refuse_data_file(path, source.path)
    plan = Plan(source, steps, specification)
    content = b"" if plan.reads_source else clean_csv(source.table)
    copy = _free_name(path.absolute(), content) if content else None
    text = plan.script(language, copy)
    if copy and not os.path.lexists(copy):
        with atomic_write(copy) as stream:
            stream.write(content)
    with atomic_write(path) as stream:
        stream.write(text.encode())
    return Script(text, copy)


def _free_name(script: Path, content: bytes) -> Path:
    """A name that is unused, or holds this very content. No data file is ever replaced."""

    def suits(path: Path) -> bool:
        with suppress(OSError):
            if path.stat().st_size == len(content) and path.read_bytes() == content:
                return True
        return not os.path.lexists(path)

    endings = (" data.csv" if number == 1 else f" data {number}.csv" for number in count(1))
    return next(filter(suits, (script.with_name(script.stem + ending) for ending in endings)))
