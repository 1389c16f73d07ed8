"""Carries a column's new name into every step, choice and formula that mentions it."""

from dataclasses import dataclass, replace

from model.analysis import Analysis
from model.errors import PlumblineError
from model.expression.syntax import column_names, deparse, parse, rename
from model.specification import Specification
from model.steps import (
    ActiveStep,
    Compute,
    CorrectCells,
    Filter,
    Paused,
    Rename,
    SaveFit,
    SetKind,
    SetLevels,
    Step,
    unpaused,
)


@dataclass(frozen=True)
class Renaming:
    old: str
    new: str

    def name(self, name: str) -> str:
        return self.new if name == self.old else name

    def text(self, expression: str) -> str:
        """An expression or formula. One that doesn't mention the column stays as it was typed."""
        try:
            node = parse(expression)
        except PlumblineError:
            return expression
        if self.old not in column_names(node):
            return expression
        return deparse(rename(node, {self.old: self.new}))

    def specification(self, model: Specification) -> Specification:
        formula, where = self.text(model.formula), self.text(model.where)
        return replace(model, formula=formula, where=where, weights=self.name(model.weights))

    def step(self, step: ActiveStep) -> ActiveStep:
        match step:
            case SetKind() | CorrectCells() | Rename() | SetLevels():
                return replace(step, column=self.name(step.column))
            case Filter() | Compute():
                return replace(step, expression=self.text(step.expression))
            case SaveFit():
                return replace(step, specification=self.specification(step.specification))
        return step

    def choices(self, analysis: Analysis) -> Analysis:
        name, explore, model = self.name, analysis.explore, analysis.model
        explore = replace(
            explore, beside=tuple(map(name, explore.beside)), pairs=tuple(map(name, explore.pairs))
        )
        model = replace(
            model,
            specification=model.specification and self.specification(model.specification),
            kept=tuple(map(self.specification, model.kept)),
            along=name(model.along),
            by=model.by and name(model.by),
            residuals_against=model.residuals_against and name(model.residuals_against),
            settings=tuple(replace(each, column=name(each.column)) for each in model.settings),
        )
        x, y, colour = name(analysis.x), name(analysis.y), name(analysis.colour)
        return replace(analysis, x=x, y=y, colour=colour, explore=explore, model=model)

    def onwards(self, analysis: Analysis, start: int) -> Analysis:
        """Through the steps from index `start` and then the choices, unless a step renames it."""
        steps: list[Step] = list(analysis.steps)
        for index, listed in enumerate(steps[start:], start):
            step = self.step(unpaused(listed))
            steps[index] = replace(listed, step=step) if isinstance(listed, Paused) else step
            if isinstance(listed, Rename) and listed.column == self.old:
                return replace(analysis, steps=tuple(steps))
        return self.choices(replace(analysis, steps=tuple(steps)))
