"""Step 1: from a path to bytes, and from bytes to UTF-8 text with plain line ends."""

import codecs
import locale
import re
import stat
import sys
import zlib
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np

from model.errors import PlumblineError
from model.progress import checkpoint
from ui.files.reading import limits

_PACKERS = {rb"\x1f\x8b\x08": "gzip", rb"BZh\d1AY&SY": "bz2", rb"\xfd7zXZ\x00": "lzma"}
_STEP = 1 << 20
# Excel saves in the system's code page on Windows, and other systems receive Western files.
_LEGACY = locale.getencoding() if sys.platform == "win32" else "cp1252"
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", _LEGACY]


def load(path: Path) -> bytes:
    """The file's bytes, unpacked if it is a gzip, bzip2 or xz file."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise PlumblineError(f"“{path.name or path}” is a folder. Choose a file inside it.")
        limits.check_bytes(status.st_size)
        with path.open("rb") as stream:
            # A pipe has no size to ask for.
            data = stream.read() if stat.S_ISREG(status.st_mode) else _drain(stream)
    except FileNotFoundError:
        raise PlumblineError(f"The file “{path}” does not exist.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PlumblineError(f"“{path.name}” can't be opened: {reason}.") from error
    for start, packer in _PACKERS.items():
        if re.match(start, data):
            return _unpack(data, packer)
    return data


def _unpack(data: bytes, packer: str) -> bytes:
    import lzma

    try:
        with import_module(packer).open(BytesIO(data)) as stream:
            return _drain(stream, unpacked=True)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise PlumblineError("The file is packed, and is damaged or cut short.") from error


def _drain(stream: BinaryIO, *, unpacked: bool = False) -> bytes:
    whole = BytesIO()
    while part := stream.read(_STEP):
        checkpoint()
        whole.write(part)
        limits.check_bytes(whole.tell(), unpacked=unpacked)
    return whole.getvalue()


def detect_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]
    if found is None:
        raise PlumblineError(
            "This is a binary file, not a table. Plumbline opens text such as CSV, "
            "Excel and ODS workbooks, and Stata and R data files."
        )
    return "utf-8" if found == "ascii" else found


def to_utf8(data: bytes, encoding: str) -> bytes:
    """Bytes that the encoding doesn't have become “�”, for UTF-8 when the cells are read."""
    try:
        if codecs.lookup(encoding).name not in ("utf-8", "utf-8-sig"):
            data = data.decode(encoding, "replace").encode("utf-8", "replace")
    except (LookupError, ValueError):
        raise PlumblineError(
            f"“{encoding}” is not a text encoding. Try utf-8, utf-16, cp1252 or mac-roman."
        ) from None
    return plain_lines(data)


def plain_lines(text: bytes) -> bytes:
    """Every line ends in LF or CRLF. The byte-order mark and DOS's end mark are gone."""
    text = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a\x00")
    if b"\r" in text and _has_bare_return(text):
        return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text


def _has_bare_return(text: bytes) -> bool:
    codes = np.frombuffer(text, np.uint8)
    parts = (codes[start : start + _STEP + 1] for start in range(0, len(codes), _STEP))
    return any(((part[:-1] == ord("\r")) & (part[1:] != ord("\n"))).any() for part in parts)
