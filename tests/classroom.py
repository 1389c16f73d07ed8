"""A small lab and students' hand-ins for it, made without the window."""

from dataclasses import replace

from model.analysis import Analysis, Hidden
from model.labs.coursework import Attempt, Coursework, Work
from model.labs.lab import Form, Lab, LabStep, Question
from model.lines.line import Line
from model.table import Table, number_column
from ui.files.lab_files import table_digest
from ui.files.project import Project
from ui.files.project_file import write_project
from ui.files.source import Source

# R 4.2.2: lm(y ~ x) is 2.2 + 0.6 x, with MSE 0.48.
TABLE = Table((number_column("x", [1, 2, 3, 4, 5]), number_column("y", [2, 4, 5, 4, 5])))
VIEW = Analysis(x="x", y="y")
LAB = Lab(
    "small",
    "A small lab",
    (
        LabStep("slope", VIEW, "Slope", question=Question(Form.NUMBER, "The slope?")),
        LabStep(
            "sign",
            VIEW,
            "Sign",
            question=Question(Form.CHOICE, "It is", options=("Rising", "Falling"), right=0),
        ),
        LabStep(
            "line",
            VIEW,
            "Line",
            hidden=(Hidden.BEST_FIT,),
            question=Question(Form.LINE, points=2.0, locks=True),
        ),
        LabStep("why", VIEW, "Why", question=Question(Form.TEXT, "Why?")),
    ),
)
RIGHT = (
    Work("slope", text="0.6", number=0.6),
    Work("sign", choice=0),
    Work("line", line=Line(2.2, 0.6), locked=True),
    Work("why", text="Because."),
)
WRONG = (
    Work("slope", text="2.2", number=2.2),
    Work("sign", choice=1),
    Work("line", line=Line(4.0, 0.0), locked=True),
)


def lab_project(lab=LAB, table=TABLE):
    return Project(Source("small.csv", table), VIEW, coursework=Coursework(lab))


def attempt_of(name, works=RIGHT, table=TABLE, **more):
    return replace(Attempt(f"by {name}", table_digest(table), name, works=works), **more)


def write_hand_in(path, name, works=RIGHT, lab=LAB, table=TABLE, **more):
    path.parent.mkdir(parents=True, exist_ok=True)
    coursework = Coursework(lab, attempt_of(name, works, table, **more))
    write_project(replace(lab_project(lab, table), coursework=coursework), path)
    return path


def edited(key, lab=LAB, **changes):
    """The lab with fields of one step, or of its question, changed."""
    step = next(step for step in lab.steps if step.key == key)
    own = {name: changes.pop(name) for name in ("analysis", "text") if name in changes}
    return lab.with_step(replace(step, question=replace(step.question, **changes), **own))
