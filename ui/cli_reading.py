"""The command line's switches for how a file is read."""

from argparse import ArgumentParser, Namespace

from ui.files.source import ReadOptions

_NAMED_MARKS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "\\t": "\t",
    "pipe": "|",
    "space": " ",
    "whitespace": " ",
    "point": ".",
    "dot": ".",
}


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the file (decided from the file unless given)")
    add = group.add_argument
    add("--sep", type=_mark, help="one character, or comma, semicolon, tab, pipe or space")
    add("--decimal", type=_mark, choices=[".", ","], metavar="MARK", help="point or comma")
    add("--encoding", help="such as utf-8, utf-16, cp1252 or mac-roman")
    add("--header-row", type=int, metavar="LINE", help="the line with the names; 0 for none")
    add("--sheet", help="a sheet's name or number, or a data frame in an .RData file")
    order = group.add_mutually_exclusive_group().add_argument
    for switch, first, reading in (("day", True, "1 February"), ("month", False, "2 January")):
        hint = f"read 01/02/2024 as {reading}"
        order(f"--{switch}-first", dest="day_first", action="store_const", const=first, help=hint)
    add("--keep-totals", action="store_true", help="keep a totals row as data")
    add("--keep-na", action="append", metavar="COLUMN", help="keep a bare NA there as a level")


def options(namespace: Namespace) -> ReadOptions:
    return ReadOptions(
        separator=namespace.sep,
        decimal=namespace.decimal,
        encoding=namespace.encoding,
        header_row=namespace.header_row,
        sheet=namespace.sheet,
        day_first=namespace.day_first,
        keep_totals=namespace.keep_totals,
        keep_na=tuple(namespace.keep_na or ()),
    )


def _mark(typed: str) -> str:
    return _NAMED_MARKS.get(typed.lower(), typed)
