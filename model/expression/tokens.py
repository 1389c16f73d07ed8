"""Cuts the text of an expression into tokens."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.errors import PlumblineError

MAX_LENGTH = 20_000

_SPELLINGS = {
    "**": "^",
    "&&": "&",
    "||": "|",
    "−": "-",
    "–": "-",
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "∼": "~",
    "˜": "~",
}
_SYMBOL = re.compile(r"\*\*|&&|\|\||%in%|[<>=!]=|[-+*/^:~()<>=!&|,−–×÷≤≥≠∼˜]")
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
# Word processors curl the quotes of anything pasted from a handout.
_CLOSERS = {"`": "`", '"': '"', "'": "'", "“": "”", "‘": "’"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
BACKTICK_HINT = "Put a name that holds spaces or symbols between backticks, like `body mass`."


class ExpressionError(PlumblineError):
    """`position` is the offset of the fault in `text`, from 0. `text` is "" where unknown."""

    def __init__(self, message: str, position: int, text: str = "") -> None:
        super().__init__(message)
        self.position = position
        self.text = text


class Token(NamedTuple):
    kind: Literal["number", "word", "name", "text", "symbol", "end"]
    value: str
    position: int


def _in_word(character: str) -> bool:
    return character in "._" or character.isalnum() or unicodedata.category(character)[0] == "M"


def _word_end(text: str, start: int) -> int:
    while start < len(text) and _in_word(text[start]):
        start += 1
    return start


def _quoted(text: str, start: int) -> tuple[Token, int]:
    closer, at = _CLOSERS[text[start]], start + 1
    held: list[str] = []
    while at < len(text):
        character, following = text[at], text[at + 1 : at + 2]
        if character == closer:
            return Token("name" if closer == "`" else "text", "".join(held), start), at + 1
        if character == "\\" and following in (*_ESCAPES, "\\", "`", '"', "'"):
            character, at = _ESCAPES.get(following, following), at + 1
        held.append(character)
        at += 1
    raise ExpressionError(f"The {text[start]} here is never closed.", start)


def _token(text: str, at: int) -> tuple[Token, int]:
    if text[at] in _CLOSERS:
        return _quoted(text, at)
    if found := _SYMBOL.match(text, at):
        return Token("symbol", _SPELLINGS.get(found[0], found[0]), at), found.end()
    if found := _NUMBER.match(text, at):
        if (end := _word_end(text, found.end())) > found.end():
            raise ExpressionError(
                f"“{text[at:end]}” is not a number. Write * to multiply, and put a name that "
                f"starts with a digit between backticks: `{text[at:end]}`.",
                at,
            )
        return Token("number", found[0], at), found.end()
    if (end := _word_end(text, at)) > at:
        return Token("word", text[at:end], at), end
    if text[at] == "$":
        raise ExpressionError("Write the column's name alone, without the table and “$”.", at)
    raise ExpressionError(f"“{text[at]}” has no meaning here. {BACKTICK_HINT}", at)


def tokens(text: str) -> Iterator[Token]:
    if len(text) > MAX_LENGTH:
        raise ExpressionError(
            f"A formula or expression may have at most {MAX_LENGTH:,} characters.", MAX_LENGTH
        )
    at = 0
    while at < len(text):
        if text[at].isspace():
            at += 1
        else:
            token, at = _token(text, at)
            yield token
    yield Token("end", "", len(text))
