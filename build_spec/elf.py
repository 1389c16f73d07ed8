"""What a Linux binary asks of the system, read from its headers."""

import os
import re
import subprocess
from pathlib import Path


def is_elf(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def needed_libraries(path: Path) -> list[str]:
    return re.findall(r"^\s*NEEDED\s+(\S+)", _headers(path), re.MULTILINE)


def has_search_path(path: Path) -> bool:
    return bool(re.search(r"^\s*(RPATH|RUNPATH)\s", _headers(path), re.MULTILINE))


def oldest_glibc(path: Path) -> tuple[int, int]:
    """The oldest release that has every symbol version the binary uses."""
    references = _headers(path).partition("Version References")[2]
    versions = re.findall(r"\bGLIBC_(\d+)\.(\d+)", references)
    if "GLIBC_ABI_DT_RELR" in references:
        versions.append((2, 36))
    return max(((int(major), int(minor)) for major, minor in versions), default=(2, 0))


def _headers(path: Path) -> str:
    return subprocess.check_output(
        ["objdump", "--private-headers", path], env=os.environ | {"LC_ALL": "C"}, errors="replace"
    )
