"""What the simulations share: the seed, the level, and making a sample the open data."""

from dataclasses import replace
from typing import Any

from model.analysis import Analysis
from model.choices.simulate import SimulateChoices
from model.errors import PlumblineError
from model.plotting.cloud import Cloud
from model.simulating.chance import LAST_SEED, whole
from model.table import Table, number_column
from ui.files.project import Project
from ui.files.source import Reading, Source
from ui.qt.controls import box, button, label, row
from ui.qt.document import Document
from ui.qt.fields import NumberField
from ui.qt.view import View
from ui.text.numbers import percent

LEVELS = [(percent(level), level) for level in (0.8, 0.9, 0.95, 0.99)]


class Simulation(View):
    uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.seed = NumberField("Seed", self._type_seed)
        another = button("New seed", self._next_seed, tip="The same seed gives the same draws")
        self.seed_row = box(row(label("Seed", wrap=False), self.seed, another))

    def refresh(self) -> None:
        self.seed.show_text(str(self.choices.seed))
        try:
            self.present()
        except PlumblineError as error:  # A saved project may hold any number.
            self.explain(str(error))

    def present(self) -> None:
        raise NotImplementedError

    @property
    def choices(self) -> SimulateChoices:
        return self.analysis.simulate

    def choose(self, label: str, **changes: Any) -> None:
        choices = replace(self.choices, **changes)
        self.document.edit(label, replace(self.analysis, simulate=choices))

    def drag(self, **changes: Any) -> None:
        self.preview(replace(self.analysis, simulate=replace(self.choices, **changes)))

    def open_as_data(self, name: str, cloud: Cloud, recipe: str) -> None:
        """The simulation's settings go with it, so that its next sample is a click away."""
        table = Table((number_column("x", cloud.x.copy()), number_column("y", cloud.y.copy())))
        note = f"These rows are simulated, with {recipe}, from seed {self.choices.seed}."
        source = Source(name, table, Reading(summary="Simulated", notes=(note,)))
        analysis = Analysis(x="x", y="y", simulate=self.choices)
        self.document.open_requested.emit(Project(source, analysis))

    def _type_seed(self, seed: float) -> None:
        self.choose("Change the seed", seed=whole("The seed", seed, 0, LAST_SEED))

    def _next_seed(self) -> None:
        self._type_seed((self.choices.seed + 1) % (LAST_SEED + 1))
