"""A hand-drawn line in words."""

from model.lines.line import Line
from model.lines.study import Study
from ui.text.equations import equation
from ui.text.numbers import number, percent
from ui.text.rows import abridged

NAME_LENGTH = 22


def short_names(study: Study) -> tuple[str, str]:
    return abridged(study.x.name, NAME_LENGTH), abridged(study.y.name, NAME_LENGTH)


def line_equation(study: Study, line: Line, *, pad: bool = True) -> str:
    x, y = short_names(study)
    return equation(y, [("", line.intercept), (x, line.slope)], pad=pad)


def live(value: float) -> str:
    """A figure that follows a drag."""
    return number(value, 5, pad=True)


def above_minimum(name: str, yours: float, least: float) -> str:
    excess = yours - least
    if excess <= 1e-12 * least:
        return f"Your line has the least {name} there is."
    if least == 0:
        return f"Your {name} is {number(excess, 3)} above the minimum of 0."
    if excess > 2 * least:
        return f"Your {name} is {number(yours / least, 3)} times the minimum."
    return f"Your {name} is {percent(excess / least, 2)} above the minimum."
