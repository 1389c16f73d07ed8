"""A plain sentence for each coefficient. They speak of predictions and association, never cause."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from model.expression.syntax import Binary, Number
from model.listing import joined
from model.regression.design import Coefficient, Part
from model.regression.fit import Fit
from model.regression.variables import Transform, Variable, bare, subject
from model.table import Kind
from ui.text.equations import category_name, logged_name, plain_name
from ui.text.numbers import number, percent, value_text

ASSOCIATION = "These describe association in the rows used. They don't show what causes what."
_TRENDS = {1: "straight-line", 2: "quadratic", 3: "cubic"}
_ZERO_AT = {
    **dict.fromkeys((Transform.NONE, Transform.SQRT, Transform.POWER, Transform.POLY), "0"),
    **dict.fromkeys((Transform.SCALE, Transform.CENTRE), "at its mean"),
    Transform.LOG: "1",
}


def _power(variable: Variable) -> float | None:
    node = bare(variable.node)
    if isinstance(node, Binary) and node.operator == "^" and isinstance(node.right, Number):
        return node.right.value
    return None


def _keeps_units(variable: Variable) -> bool:
    return variable.transform in (Transform.NONE, Transform.CENTRE) or (
        variable.degree == 1 and not variable.recurrence and variable.transform is Transform.POLY
    )


def _step(variable: Variable) -> tuple[str, float]:
    """A natural step in a variable, and how far it moves the column that was fitted."""
    if base := variable.log_base:
        name = logged_name(variable)
        if base in (2, 10):
            return f"each {'doubling of' if base == 2 else 'tenfold increase in'} {name}", 1
        return f"each 1% increase in {name}", math.log(1.01, base)
    if variable.recurrence:
        per_unit = 1 / math.prod(variable.recurrence.norms)
        return f"each increase of 1 in {plain_name(subject(variable.node))}", per_unit
    if variable.transform is Transform.SCALE:
        return f"each increase of one standard deviation in {variable.columns[0]}", 1
    name = variable.columns[0] if _keeps_units(variable) else plain_name(variable.node)
    return f"each increase of 1 in {name}", 1


def _levels_compared(part: Part) -> str:
    reference = (part.variable.levels or ("",))[0]
    return f"where {category_name(part.variable)} is {part.level} than where it is {reference}"


class _Reading:
    def __init__(self, fit: Fit) -> None:
        self.fit, self.y, self.variables = fit, fit.frame.response, fit.design.variables
        self.uses = Counter(name for v in self.variables.values() for name in v.columns)
        self.terms_with: dict[str, list[set[str]]] = {label: [] for label in self.variables}
        for term in fit.design.formula.terms:
            for label in term:
                self.terms_with[label].append(set(term))
        self.tangled = {at for others in fit.solution.basis.redundant.values() for at in others}

    def amount(self, change: float) -> tuple[str, str]:
        """A change in y's fitted scale, as a size without its sign and the name of what changes."""
        if base := self.y.log_base:
            power = min(change * math.log(base), 700)
            return percent(abs(math.expm1(power)), 4), logged_name(self.y)
        if self.y.transform is Transform.SCALE:
            return f"{number(abs(change))} standard deviations", self.y.columns[0]
        name = self.y.columns[0] if _keeps_units(self.y) else plain_name(self.y.node)
        return number(abs(change)) + " days" * self.y.is_date, name

    def rises(self, change: float) -> bool:
        return (change >= 0) == ((self.y.log_base or 2) > 1)

    def is_curve(self, variable: Variable) -> bool:
        """Whether it can't change while the rest of the model stays still."""
        shared = any(self.uses[name] > 1 for name in variable.columns)
        return shared or variable.degree > 1

    def zero(self, variable: Variable) -> str:
        if variable.levels is not None and not variable.ordered:
            return f"{category_name(variable)} is {variable.levels[0]}"
        if variable.ordered:
            return f"the levels of {category_name(variable)} are averaged"
        if variable.recurrence:
            return f"the fit is averaged over {joined(variable.columns)}"
        place = _ZERO_AT.get(variable.transform)
        if place is None or (place != "0" and self.is_curve(variable)):
            return f"{plain_name(variable.node)} is 0"
        return f"{variable.columns[0]} is {'1970-01-01' if variable.is_date else place}"

    def zeros(self, labels: Iterable[str]) -> tuple[str, str]:
        """Where those variables' columns are all 0, and a caution if no data lie there."""
        variables = [self.variables[label] for label in labels]
        places = list(dict.fromkeys(map(self.zero, variables)))
        where = joined(places)
        if len(places) > 4:
            where = "every other term is 0, with each category at its reference level"
        for variable in variables:
            values = self.fit.frame.values[variable.label]
            if variable.levels or variable.recurrence or values.min() <= 0 <= values.max():
                continue
            name, kind = plain_name(variable.node), Kind.CONTINUOUS
            if variable.transform in _ZERO_AT and variable.transform is not Transform.SCALE:
                column = self.fit.frame.rows[variable.columns[0]]
                name, kind, values = column.name, column.kind, column.values
            ends = (value_text(float(end), kind, 6) for end in (values.min(), values.max()))
            return where, f" That lies outside the data: {name} runs from {' to '.join(ends)}."
        return where, ""

    def baseline(self, value: float, levels: Sequence[Part]) -> str:
        given = {part.variable.label for part in levels}
        where, caution = self.zeros(label for label in self.variables if label not in given)
        places = [f"{category_name(part.variable)} is {part.level}" for part in levels]
        name, shown = plain_name(self.y.node), number(value)
        if self.y.is_date:
            shown = value_text(value, Kind.DATE)
        elif (base := self.y.log_base) and abs(value * math.log(base)) < 700:
            name, shown = logged_name(self.y), number(base**value)
        place = " and ".join(filter(None, (*places, where)))
        start = f"Where {place}" if place else "For every row"
        return f"{start}, predicted {name} is {shown}.{caution}"

    def curve(self, part: Part, value: float) -> str:
        variable = part.variable
        names = [name for name in variable.columns if self.uses[name] > 1] or variable.columns
        family = [v for v in self.variables.values() if set(v.columns) & set(names)]
        start = f"this is one part of how the prediction follows {joined(names)}"
        plain = all(
            v.transform in (Transform.NONE, Transform.POWER, Transform.POLY) for v in family
        )
        degrees = {v.degree or _power(v) or 1 for v in family}
        is_square = (part.degree or _power(variable)) == 2 and degrees <= {1, 2}
        if plain and is_square and value and not (variable.degree and _power(variable)):
            way = "up, like a valley" if value > 0 else "down, like a hill"
            return f"the curve of {plain_name(self.y.node)} against {names[0]} bends {way}"
        return f"{start}, so it is read with the other parts, from the plot or from predictions"

    def single(self, part: Part, value: float) -> str:
        variable = part.variable
        if variable.ordered:
            trend = _TRENDS.get(part.degree, f"degree-{part.degree}")
            way = f", and it runs {'up' if value > 0 else 'down'}wards" * (part.degree == 1)
            first, *_, last = variable.levels or ()
            return (
                f"this is the {trend} trend in {plain_name(self.y.node)} across the levels of "
                f"{category_name(variable)} from {first} to {last}{way * bool(value)}"
            )
        if part.level is not None:
            size, name = self.amount(value)
            way = "higher" if self.rises(value) else "lower"
            return f"predicted {name} is {size} {way} {_levels_compared(part)}"
        if self.is_curve(variable):
            return self.curve(part, value)
        step, length = _step(variable)
        size, name = self.amount(value * length)
        up = self.rises(value * length)
        if _keeps_units(variable) and self.fit.table[variable.columns[0]].kind is Kind.DATE:
            way = "rises" if up else "falls"
            return f"predicted {name} {way} by {size} per day of {variable.columns[0]}"
        way = "an increase" if up else "a decrease"
        return f"{step} is associated with {way} of {size} in predicted {name}"

    def interaction(self, parts: Sequence[Part], value: float) -> str:
        y, change = (
            plain_name(self.y.node),
            f"{number(abs(value))} {'lower' if value < 0 else 'higher'}",
        )
        simple = not any(part.variable.ordered or self.is_curve(part.variable) for part in parts)
        if len(parts) > 2 or not simple:
            first, *others = (category_name(part.variable) for part in parts)
            return (
                f"this is one part of how the association between {y} and {first} differs with "
                f"{joined(others)}, so it is read from the plot or from predictions"
            )
        one, other = sorted(parts, key=lambda part: part.level is not None)
        name, reference = category_name(one.variable), (one.variable.levels or ("",))[0]
        what = f"the slope of {y} on {name}"
        if one.level is not None:
            what = f"the gap in {y} from {name} {reference} to {one.level}"
        if other.level is not None:
            return f"{what} is {change} {_levels_compared(other)}"
        step = "day" if other.variable.is_date else "increase of 1"
        return f"{what} is {change} for each {step} in {plain_name(other.variable.node)}"

    def sentence(self, coefficient: Coefficient, value: float) -> str:
        groups = [p for p in coefficient.parts if p.level is not None and not p.contrasted]
        parts = [part for part in coefficient.parts if part not in groups]
        if not parts:
            if groups and self.fit.design.formula.intercept:
                return "This is how far that mix of levels lies from the one that is left out."
            return self.baseline(value, groups)
        term = set(coefficient.term)
        wider = [other for other in self.terms_with[coefficient.term[0]] if other > term]
        partners = set().union(*wider) - term
        where, caution = self.zeros(label for label in self.variables if label in partners)
        places = [f"{category_name(part.variable)} is {part.level}" for part in groups]
        text = self.single(parts[0], value) if len(parts) == 1 else self.interaction(parts, value)
        if place := " and ".join(filter(None, (*places, where))):
            text = f"where {place}, {text}"
        own = {name for label in term | partners for name in self.variables[label].columns}
        if len(own) < len(self.uses) and not text.endswith("predictions"):
            text += ", with the other predictors held the same"
        if any(part.level and self.is_curve(part.variable) for part in parts):
            caution += " Its column is in other terms too, which add to this."
        return f"{text[0].upper()}{text[1:]}.{caution}"


def coefficient_sentences(fit: Fit) -> list[tuple[str, str]]:
    """Each coefficient's name and its sentence."""
    reading, sentences = _Reading(fit), []
    for at, coefficient in enumerate(fit.design.coefficients):
        if math.isnan(value := float(fit.coefficients[at])):
            text = "It has no estimate, since the terms before it already hold all that it says."
        else:
            text = reading.sentence(coefficient, value)
        if at in reading.tangled and coefficient.parts:
            text += " It also carries a redundant term's share, so read it with care."
        sentences.append((coefficient.name, text))
    return sentences
