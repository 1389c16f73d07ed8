"""A model before and after rows were excluded by hand."""

from dataclasses import dataclass, replace

import numpy as np

from model.modelling.effects import Effect, Trace, effect_of, traces_of
from model.modelling.predictors import FittedModel, fitted_model
from model.plotting.cloud import Cloud, cloud_of
from model.preparing.preparation import prepare
from model.steps import ExcludeRows, Step
from model.table import Table


def without_exclusions(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return tuple(step for step in steps if not isinstance(step, ExcludeRows))


@dataclass(frozen=True, eq=False)
class Contrast:
    """Both models on the earlier one's axes, with the other predictors held at the same values."""

    before: Effect
    after: Effect
    before_traces: list[Trace]
    after_traces: list[Trace]
    remaining: Cloud
    excluded: Cloud


def contrast_of(source: Table, steps: tuple[Step, ...], now: FittedModel, along: str) -> Contrast:
    """`steps` are those that remain without the exclusions."""
    earlier = fitted_model(prepare(source, steps).table, now.fit.specification)
    before = effect_of(earlier, along, "", False)
    after, cloud, held = replace(before, model=now), before.cloud, now.values()
    gone = ~np.isin(earlier.fit.table.row_numbers(cloud.positions), now.fit.table.row_numbers())
    return Contrast(
        before,
        after,
        traces_of(before, held, cloud.x_range),
        traces_of(after, held, cloud.x_range),
        cloud_of(cloud.x[~gone], cloud.y[~gone]),
        cloud_of(cloud.x[gone], cloud.y[gone]),
    )
