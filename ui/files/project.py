"""All of a user's work on one table: what undo swaps and what Save keeps."""

from dataclasses import dataclass, field

from model.analysis import Analysis
from model.labs.coursework import Coursework
from model.report import Report
from ui.files.source import Source

PROJECT_SUFFIX = ".plumb"
LAB_SUFFIX = ".plumblab"
HAND_IN_SUFFIX = ".plumbwork"
NOUNS = {PROJECT_SUFFIX: "project", LAB_SUFFIX: "lab", HAND_IN_SUFFIX: "hand-in"}


@dataclass(frozen=True)
class Project:
    source: Source
    analysis: Analysis = field(default_factory=Analysis)
    report: Report = field(default_factory=Report)
    coursework: Coursework | None = None
    sheet: tuple[tuple[str, ...], ...] | None = None
    """For data typed into the app: the text in each column of the source, from row 1."""


def suffix_of(project: Project) -> str:
    if project.coursework is None:
        return PROJECT_SUFFIX
    return HAND_IN_SUFFIX if project.coursework.is_hand_in else LAB_SUFFIX
