"""Grading a class of 500, launch to exit. No other tool marks these files, so there is no peer."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from model.labs.coursework import Attempt, Coursework, Work
from model.lines.line import Line
from tests.benchmarks.timing import PLUMBLINE, time_process
from ui.files.lab_files import open_as_author, table_digest
from ui.files.project_file import write_project
from ui.files.shipped_labs import SHIPPED_LABS

STUDENTS = 500


def write_class(project, folder, students):
    """Every step visited and answered, each hand-in in a folder of its own."""
    random, lab = np.random.default_rng(0), project.coursework.lab
    digest, table = table_digest(project.source.table), project.source.table
    for number in range(1, students + 1):
        works = []
        for step in lab.steps:
            x, y = (table[name or step.analysis.y].values for name in (step.analysis.x, ""))
            height = y.mean() + random.normal(0, y.std() / 8)
            line = Line(height, y.std() / x.std() * random.normal(0.8, 0.2), x.mean())
            view = replace(step.analysis, line=replace(step.analysis.line, yours=line))
            answers = ("Some words. " * 20, random.normal(), int(random.integers(3)))
            works.append(Work(step.key, view, *answers, line if step.asks_for_line else None))
        attempt = Attempt(random.bytes(8).hex(), digest, f"Student {number}", works=tuple(works))
        (place := folder / f"Student {number}").mkdir(parents=True)
        write_project(replace(project, coursework=Coursework(lab, attempt)), place / "a.plumbwork")


def cases():
    for shipped in SHIPPED_LABS[:2]:
        with tempfile.TemporaryDirectory() as folder:
            write_class(open_as_author(shipped.path), Path(folder), STUDENTS)
            cost = time_process([*PLUMBLINE, "grade", shipped.name, folder])
        yield {
            "case": f"grade {STUDENTS} hand-ins of {shipped.name}",
            "ours_s": cost.seconds,
            "peer": None,
            "peer_s": None,
            "peak_mb": cost.peak_mb,
        }
