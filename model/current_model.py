"""Which model an analysis stands for."""

from dataclasses import replace

from model.analysis import Analysis
from model.expression.syntax import quote_name
from model.specification import Specification


def current_specification(analysis: Analysis) -> Specification:
    """The model that the user built or, until they build one, the line of y on x."""
    return analysis.model.specification or pair_specification(analysis.x, analysis.y)


def pair_specification(x: str, y: str) -> Specification:
    names = [quote_name(name) for name in (y, x) if name]
    return Specification(" ~ ".join([*names, "1"][:2]) if names else "")


def with_specification(analysis: Analysis, specification: Specification) -> Analysis:
    return replace(analysis, model=replace(analysis.model, specification=specification))
