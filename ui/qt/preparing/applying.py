"""Edits after which some steps may no longer suit the data. Those are paused, never forced."""

from dataclasses import replace

from model.analysis import Analysis
from model.preparing.preparation import carry_over
from ui.files.project import Project
from ui.qt.document import PREPARING, Document, Snapshot, snapshot_of


def carried(project: Project) -> Snapshot:
    steps, prepared = carry_over(project.source.table, project.analysis.steps)
    # While `prepared` is held, `snapshot_of` finds its work done.
    snapshot = snapshot_of(replace(project, analysis=replace(project.analysis, steps=steps)))
    return replace(snapshot, prepared=prepared)


def apply_project(document: Document, label: str, project: Project) -> None:
    def push(snapshot: Snapshot) -> None:
        was, now = project.analysis, snapshot.project.analysis
        document.push(label, snapshot)
        if lost := [name for name in (was.y, was.x) if name and name not in document.table]:
            instead = " and ".join(f"“{name}”" for name in (now.y, now.x) if name) or "nothing"
            document.problem.emit(f"“{lost[0]}” is gone, so the plot shows {instead} instead.")

    document.worker.run(PREPARING, "Preparing the data", lambda: carried(project), push)


def apply_steps(document: Document, label: str, analysis: Analysis) -> None:
    apply_project(document, label, replace(document.project, analysis=analysis))
