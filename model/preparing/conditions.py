"""The simple filters that can be built without typing an expression."""

from dataclasses import dataclass
from enum import StrEnum

from model.errors import PlumblineError
from model.expression.signatures import literals
from model.expression.syntax import (
    Binary,
    Call,
    Name,
    Node,
    Unary,
    number_text,
    parse,
    quote_name,
    quote_text,
)


class Test(StrEnum):
    ABOVE = ">"
    AT_LEAST = ">="
    BELOW = "<"
    AT_MOST = "<="
    BETWEEN = "between"
    EQUAL = "=="
    UNEQUAL = "!="
    AMONG = "%in%"
    PRESENT = "present"
    MISSING = "missing"


@dataclass(frozen=True)
class Condition:
    column: str
    test: Test
    values: tuple[float | str, ...] = ()

    def expression(self) -> str:
        name = quote_name(self.column)
        values = [quote_text(v) if isinstance(v, str) else number_text(v) for v in self.values]
        match self.test:
            case Test.MISSING | Test.PRESENT:
                return f"{'!' * (self.test is Test.PRESENT)}is.na({name})"
            case Test.BETWEEN:
                return f"{name} >= {values[0]} & {name} <= {values[1]}"
            case Test.AMONG:
                return f"{name} %in% c({', '.join(values)})"
        return f"{name} {self.test} {values[0]}"


def condition_of(expression: str) -> Condition | None:
    """None if the expression is more than one condition."""
    try:
        return _condition(parse(expression))
    except PlumblineError:
        return None


def _condition(node: Node) -> Condition | None:
    match node:
        case Call("is.na", (Name(name),)):
            return Condition(name, Test.MISSING)
        case Unary("!", Call("is.na", (Name(name),))):
            return Condition(name, Test.PRESENT)
        case Binary("&", Binary(">=", Name(name), low), Binary("<=", Name(same), high)):
            ends = (*_values(low), *_values(high))
            return Condition(name, Test.BETWEEN, ends) if name == same and len(ends) == 2 else None
        case Binary(operator, Name(name), right) if operator in list(Test):
            values = _values(right)
            if operator == Test.AMONG or len(values) == 1:
                return Condition(name, Test(operator), values)
    return None


def _values(node: Node) -> tuple[float | str, ...]:
    return tuple(value for value in literals(node) if value is not None)
