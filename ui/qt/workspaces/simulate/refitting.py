"""What the bootstrap and the shuffle test share: the open data, refitted many times."""

from typing import TypeVar

from PySide6.QtWidgets import QWidget

from model.analysis import Hidden
from model.lines.study import Study, study_of
from model.regression.fit import Fit
from model.simulating.resampling import MANY_ROWS, Refits, usual_repeats
from ui.qt.controls import box, button, column, label, row, say
from ui.qt.derived import Derived
from ui.qt.document import Document, Usage
from ui.qt.fields import Choice
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import BEST, Layer
from ui.qt.plots.marks import StraightLine
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.worker import StoppedError
from ui.qt.workspaces.simulate.base import Simulation
from ui.text.numbers import number

Found = TypeVar("Found", bound=Refits)
REPEATS = [(f"{repeats:,}", repeats) for repeats in (100, 1_000, 10_000)]


class Refitting(Simulation):
    """The data stay in view while the refits run, which on a large table takes a while."""

    def __init__(self, document: Document, name: str) -> None:
        """In lower case, `name` is the choice that holds the number of refits."""
        super().__init__(document)
        self._noun = noun = name.lower()
        self.repeats = Choice[int](name, lambda n: self.choose(f"Change the {noun}", **{noun: n}))
        self.fewer = label(role="muted")
        self.study = self.derived("Fitting", study_of)
        self.plot = Plot(document, "Scatterplot")
        self.waiting = label()
        self.resume = button("Try again", self._try_again)
        self.pending = box(column(self.waiting, row(self.resume, None)))
        self.findings: list[QWidget] = []
        """What shows only once the refits are done."""

    def present(self) -> None:
        analysis = self.analysis
        self.repeats.offer(REPEATS, self._count())
        if Hidden.BEST_FIT in self.document.hidden:
            self.explain("The lab keeps the best fit hidden for now, and this view would show it.")
        elif study := self.need(self.study, self.document.table, analysis.x, analysis.y):
            self.document.show_usage(Usage(study.bowl.rows, study.fit.notes))
            self.refit(study)

    def refit(self, study: Study) -> None:
        raise NotImplementedError

    def _count(self) -> int:
        chosen: int | None = getattr(self.choices, self._noun)
        return usual_repeats(len(self.document.table)) if chosen is None else chosen

    def refits(self, derived: Derived[Found], study: Study) -> Found | None:
        repeats = self._count()
        cut = getattr(self.choices, self._noun) is None and len(self.document.table) > MANY_ROWS
        fewer = f"Only {repeats} {self._noun}, as the table is long. More give a steadier answer."
        say(self.fewer, fewer * cut)
        found = self.want(derived, study, self.choices.seed, repeats)
        working = f"Refitting {study.bowl.rows:,} rows {repeats:,} times…"
        say(self.waiting, str(derived.error or working))
        self.resume.setVisible(isinstance(derived.error, StoppedError))
        self.pending.setVisible(found is None)
        for widget in self.findings:
            widget.setVisible(found is not None)
        return found

    def axes(self, study: Study) -> tuple[Axis, Axis]:
        return Axis.of(study.x, study.cloud.x_range), Axis.of(study.y, study.cloud.y_range)

    def draw_data(self, study: Study, pile: Layer | None = None) -> None:
        x, y, best = study.x.name, study.y.name, study.bowl.best
        self.plot.set_axes(*self.axes(study))
        self.plot.draw(
            [Points(study.cloud, (x, y)), pile, StraightLine(best, BEST, "Best fit")],
            f"{y} against {x}. The best fit has slope {number(best.slope)}.",
        )

    def fit(self) -> Fit | None:
        return self.study.result.fit if self.study.result else None
