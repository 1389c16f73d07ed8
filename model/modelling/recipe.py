"""A formula as ticked columns, their forms and their interactions, and back again.

An edit touches only the terms of the column that it is about, so whatever else was typed stays.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product

from model.expression.syntax import (
    Call,
    Name,
    Text,
    column_names,
    deparse,
    parse,
    quote_name,
    quote_text,
)
from model.regression.formula import Term, parse_formula
from model.table import Column, Kind, Table

Form = tuple[str, ...]
"""The variables through which one column enters a formula, such as x and I(x^2)."""
HIGHEST_DEGREE = 5
AS_IT_IS, CATEGORY = "as it is", "category"
_CALLS = {"log": "log", "log10": "log10", "square root": "sqrt"}


@lru_cache(maxsize=8_192)
def _columns(variable: str) -> tuple[str, ...]:
    return column_names(parse(variable))


@lru_cache(maxsize=8_192)
def _as_term(variable: str) -> str:
    """A comparison needs brackets, or it would swallow the terms beside it."""
    return variable if isinstance(parse(variable), Name | Call) else f"({variable})"


def _owners(term: Term) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for variable in term for name in _columns(variable)))


@dataclass(frozen=True)
class Recipe:
    response: str
    terms: tuple[Term, ...] = ()
    intercept: bool = True

    @property
    def formula(self) -> str:
        terms = [":".join(map(_as_term, term)) for term in sorted(self.terms, key=len)]
        return f"{self.response} ~ {' + '.join(['0'] * (not self.intercept) + terms) or '1'}"

    @property
    def response_columns(self) -> tuple[str, ...]:
        return _columns(self.response)

    @cached_property
    def forms(self) -> dict[str, Form]:
        """Of each ticked column. Empty if it only appears inside a variable with another."""
        forms: dict[str, Form] = {}
        for variable in dict.fromkeys(variable for term in self.terms for variable in term):
            for name in (names := _columns(variable)):
                forms[name] = forms.get(name, ()) + (variable,) * (len(names) == 1)
        return forms

    @property
    def interactions(self) -> list[tuple[str, ...]]:
        """The columns of each."""
        found = {frozenset(names): names for t in self.terms if len(t) > 1 if (names := _owners(t))}
        return [names for names in found.values() if len(names) > 1]

    def _with(self, terms: Iterable[Term]) -> "Recipe":
        distinct = tuple({frozenset(term): term for term in terms}.values())
        return replace(self, terms=distinct, intercept=self.intercept or not distinct)

    def with_response(self, name: str) -> "Recipe":
        return replace(self.without(name), response=quote_name(name))

    def without(self, name: str) -> "Recipe":
        return self._with(term for term in self.terms if name not in _owners(term))

    def with_form(self, name: str, form: Form) -> "Recipe":
        """Ticks the column, or changes its form wherever it appears."""
        if not (old := self.forms.get(name)):
            return self._with([*self.terms, *((variable,) for variable in form)])
        return self._with(
            tuple(dict.fromkeys(new))
            for term in self.terms
            for new in product(*(form if variable in old else (variable,) for variable in term))
        )

    def with_interaction(self, names: tuple[str, ...]) -> "Recipe":
        forms = (self.forms.get(name) or (quote_name(name),) for name in names)
        return self._with([*self.terms, *product(*forms)])

    def without_interaction(self, names: tuple[str, ...]) -> "Recipe":
        return self._with(t for t in self.terms if len(t) < 2 or set(_owners(t)) != set(names))


def recipe_of(formula: str, table: Table) -> Recipe:
    parsed = parse_formula(formula, table)
    return Recipe(deparse(parsed.response), parsed.terms, parsed.intercept)


def response_forms(column: Column) -> dict[str, str]:
    """By the name that a menu gives each."""
    name = quote_name(column.name)
    calls = _CALLS if column.kind is Kind.CONTINUOUS else {}
    return {AS_IT_IS: name} | {title: f"{call}({name})" for title, call in calls.items()}


def predictor_forms(column: Column) -> dict[str, Form]:
    name = quote_name(column.name)
    if not column.is_numeric:
        return {"ordered" if column.kind is Kind.ORDERED else CATEGORY: (name,)}
    forms: dict[str, Form] = {title: (each,) for title, each in response_forms(column).items()}
    forms |= {"centred": (f"I({name} - mean({name}))",), "standardised": (f"scale({name})",)}
    for degree in range(2, HIGHEST_DEGREE + 1 if column.kind is not Kind.BINARY else 0):
        # Powers can be read off the equation, but a date has none.
        powers = (name, *(f"I({name}^{power})" for power in range(2, degree + 1)))
        orthogonal = (f"poly({name}, {degree})",)
        forms[f"curve, degree {degree}"] = orthogonal if column.kind is Kind.DATE else powers
    return forms | {CATEGORY: (f"factor({name})",)}


def reference_form(column: Column, level: str) -> Form:
    """The column as a category whose other levels are measured from this one."""
    name = quote_name(column.name)
    if column.levels and column.levels[0] == level and column.kind is not Kind.ORDERED:
        return (name,)
    return _releveled(column, level)


def _releveled(column: Column, level: str) -> Form:
    name = quote_name(column.name)
    subject = f"factor({name})" if column.is_numeric else name
    return (f"relevel({subject}, ref = {quote_text(level)})",)


def reference_of(column: Column, form: Form) -> str | None:
    """The level that `reference_form` would have been given to write this form, if any."""
    match [parse(variable) for variable in form]:
        case [Call("relevel", (_, Text(level)))] if form == _releveled(column, level):
            return level
    return None


def is_category(column: Column, form: Form) -> bool:
    """Whether the form's levels are the column's own values."""
    bare = (quote_name(column.name),)
    plain = form == (f"factor({bare[0]})",) or (form == bare and not column.is_numeric)
    return plain or reference_of(column, form) is not None
