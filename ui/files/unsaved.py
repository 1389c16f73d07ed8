"""Whether a project holds work that its user would be sorry to lose."""

from dataclasses import replace

from model.analysis import Analysis
from ui.files.project import Project


def has_new_work(now: Project, saved: Project, *, in_a_file: bool) -> bool:
    """Looking is not work: neither is picking columns, nor reading a data file again."""
    if _written(now) != _written(saved):
        return True
    if now.source is not saved.source and (in_a_file or now.sheet is not None):
        return True
    made = _made(now.analysis)
    return made not in (_made(saved.analysis), _made(saved.analysis.with_pair("", "")))


def _written(project: Project) -> tuple[object, ...]:
    return project.report, project.sheet, project.coursework and replace(project.coursework, at=0)


def _made(analysis: Analysis) -> tuple[object, ...]:
    line, explore, model = analysis.line, analysis.explore, analysis.model
    return (
        *(analysis.steps, line.yours, line.pins, line.what_if, explore.guess, explore.edges),
        *(model.specification, model.kept, model.settings, analysis.simulate.truth),
        *(analysis.simulate.seed, model.holdout.seed),
    )
