"""Choosing y, x and the colour."""

from dataclasses import replace
from functools import partial

from model.plotting.grouping import can_colour
from ui.files.samples import column_meanings
from ui.qt.controls import box, button, column, form, label, row, say
from ui.qt.document import Document
from ui.qt.fields import Choice
from ui.qt.follower import Follower
from ui.qt.view import View
from ui.text.rows import abridged


def pick_x(document: Document, name: str) -> None:
    now = document.analysis
    if name != now.x:
        document.edit("Choose x", now.with_pair(name, now.x if name == now.y else now.y))


def pick_y(document: Document, name: str) -> None:
    now = document.analysis
    if name != now.y:
        document.edit("Choose y", now.with_pair(now.y if name == now.x else now.x, name))


class Pickers(Follower):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._view: type[View] = View
        self.y_choice = Choice[str]("y, the column to predict", partial(pick_y, document))
        self.x_choice = Choice[str]("x, the column to predict from", partial(pick_x, document))
        self.colour_choice = Choice[str]("Colour by", self._pick_colour)
        self.swap = button("⇅ Swap x and y", self._swap, "quiet")
        self.meanings = label(role="muted")
        self._pair = box(
            column(
                form(("y", self.y_choice), ("x", self.x_choice)),
                self.meanings,
                row(self.swap, None),
            )
        )
        self._colour = box(form(("Colour", self.colour_choice)))
        self.setLayout(column(self._pair, self._colour))

    def suit(self, view: type[View]) -> None:
        self._view = view
        self._pair.setVisible(view.uses_pair)
        self._colour.setVisible(view.uses_colour)
        self.refresh()

    def refresh(self) -> None:
        table, analysis = self.document.table, self.document.analysis
        for choice, current in ((self.y_choice, analysis.y), (self.x_choice, analysis.x)):
            names = [
                (abridged(c.name, 60), c.name)
                for c in table.columns
                if self._view.takes(c) or c.name == current
            ]
            choice.offer([("(none)", "")] * self._view.takes_none + names, current)
        meanings = column_meanings(self.document.project.source.path)
        pair = (("y", analysis.y), ("x", analysis.x))
        say(
            self.meanings,
            "\n".join(f"{axis}: {meanings[name]}" for axis, name in pair if name in meanings),
        )
        colours = [
            (abridged(each.name, 60), each.name) for each in table.columns if can_colour(each)
        ]
        self.colour_choice.offer([("(none)", ""), *colours], analysis.colour)
        self._colour.setVisible(self._view.uses_colour and bool(colours))

    def _swap(self) -> None:
        now = self.document.analysis
        self.document.edit("Swap x and y", now.with_pair(now.y, now.x))

    def _pick_colour(self, name: str) -> None:
        self.document.edit("Choose the colour", replace(self.document.analysis, colour=name))
