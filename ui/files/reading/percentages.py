"""The columns that a sheet shows as percentages. calamine gives their values, but no formats."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import ZipFile

from ui.files.reading.limits import MAX_COLUMNS

_BUILT_IN = ("9", "10")
_MOST_ELEMENTS = 20_000
"""The top of a sheet is enough, and keeps this quick."""


def percent_columns(data: bytes, sheet: str) -> set[int]:
    """Their places from 0, in an xlsx or ods file."""
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive, suppress(KeyError, ValueError, ParseError):
            find = _in_ods if "content.xml" in archive.namelist() else _in_xlsx
            return set(find(archive, sheet))
    return set()


def column_place(letters: str) -> int:
    """From 1, for A."""
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(letters[::-1]))


def _elements(archive: ZipFile, part: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each element's tag and attributes, without their namespaces."""
    element: Element
    with archive.open(part) as stream:
        for _, element in iterparse(stream, ["start"]):
            attributes = {key.rpartition("}")[2]: value for key, value in element.items()}
            yield element.tag.rpartition("}")[2], attributes


def _in_xlsx(archive: ZipFile, sheet: str) -> Iterator[int]:
    def top(part: str) -> Iterator[tuple[str, dict[str, str]]]:
        return islice(_elements(archive, f"xl/{part.removeprefix('/xl/')}"), _MOST_ELEMENTS)

    formats, styles = set(_BUILT_IN), list[bool]()
    for tag, about in top("styles.xml"):
        if tag == "numFmt" and "%" in re.sub(r'"[^"]*"|[\\_].', "", about["formatCode"]):
            formats.add(about["numFmtId"])
        elif tag == "cellXfs":
            styles = []
        elif tag == "xf":
            styles.append(about.get("numFmtId") in formats)
    if not (shown := {str(style) for style, percent in enumerate(styles) if percent}):
        return
    ids = {about["name"]: about["id"] for tag, about in top("workbook.xml") if tag == "sheet"}
    parts = {
        about.get("Id"): about.get("Target", "") for _, about in top("_rels/workbook.xml.rels")
    }
    cell: dict[str, str] = {}
    for tag, about in top(parts[ids[sheet]]):
        if tag == "c":
            cell = about
        elif tag == "v" and cell.get("s") in shown and cell.get("t", "n") == "n":
            yield column_place(cell["r"].rstrip("0123456789")[:3]) - 1


def _in_ods(archive: ZipFile, sheet: str) -> Iterator[int]:
    elements, place = _elements(archive, "content.xml"), 0
    any(tag == "table" and about.get("name") == sheet for tag, about in elements)
    for tag, about in islice(elements, _MOST_ELEMENTS):
        if tag == "table":
            return
        if tag == "table-row":
            place = 0
        elif tag in ("table-cell", "covered-table-cell"):
            first, place = place, place + int(about.get("number-columns-repeated", 1))
            if about.get("value-type") == "percentage":
                yield from range(max(first, 0), min(place, MAX_COLUMNS))
