"""A student's work as a report: each step with its answer and, where they drew one, their line."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from model.analysis import Hidden, Workspace
from model.choices.line import LineChoices
from model.labs.coursework import Work
from model.labs.lab import LabStep
from model.report import Exhibit
from ui.qt.dialogs import ask_save
from ui.qt.labs.handing_in import file_stem
from ui.qt.labs.panel import current
from ui.qt.reporting.press import press_of
from ui.qt.reporting.writing import FORMATS, write_blocks
from ui.qt.window import Window
from ui.text.labs import hand_in_blocks, lab_title
from ui.text.report import item_blocks


def _exhibit(step: LabStep, work: Work) -> Exhibit:
    seen = work.locked and Hidden.BEST_FIT in step.hidden
    line = LineChoices(yours=work.line, show_best=seen)
    view = replace(step.analysis, workspace=Workspace.LINE, view="yours", line=line)
    return Exhibit(view, "Scatterplot", title="Your line")


def export_report(window: Window) -> None:
    document, coursework = window.document, current(window.document)
    assert coursework and coursework.attempt
    attempt = coursework.attempt
    stem = file_stem(" - ".join(filter(None, (attempt.name, lab_title(coursework.lab)))))
    if not (path := ask_save(window, "Export your work", stem, FORMATS)):
        return
    works = [(step, attempt.work(step)) for step in coursework.lab.steps]
    exhibits = {step.key: _exhibit(step, work) for step, work in works if work.line}
    items, press = list(exhibits.values()), press_of(document)

    def write(path: Path) -> None:
        pictures = dict(zip(exhibits, map(item_blocks, items, press.results(items)), strict=True))
        document.worker.run(
            path,
            f"Writing {path.name}",
            partial(write_blocks, hand_in_blocks(coursework, pictures), path),
            lambda _: document.notice.emit(f"Saved {path.name}."),
            must_finish=True,
        )

    document.notice.emit("Drawing the report…")
    press.order(items, partial(write, path))
