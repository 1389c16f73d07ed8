"""Checks a built folder against what is promised of it."""

import re
import sys
from collections import Counter
from pathlib import Path

from build_spec import elf
from build_spec.trimming import DESKTOP_LIBRARY, DEVELOPMENT_ONLY

LARGEST_MB = 190
# GPL libraries that Python, a desktop or Qt's own wheel can bring along.
_GPL_LIBRARY = re.compile(
    r"readline|libhistory|gdbm|libjbig"
    r"|Qt6?(VirtualKeyboard|Charts|Graphs|DataVisualization|Quick3D|Lottie|WaylandCompositor)"
)


def files_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink()]


def size_mb(folder: Path) -> float:
    return sum(path.stat().st_size for path in files_in(folder)) / 1e6


def oldest_glibc(folder: Path) -> str:
    major, minor = max(map(elf.oldest_glibc, filter(elf.is_elf, files_in(folder))))
    return f"{major}.{minor}"


def faults(folder: Path) -> list[str]:
    paths = sorted(folder.rglob("*"))
    found = [f"{path.name} is under the GPL" for path in paths if _GPL_LIBRARY.search(path.name)]
    found += [
        f"{path.name} is only for development"
        for path in paths
        if path.parent.name == "_internal" and path.name in DEVELOPMENT_ONLY
    ]
    if (size := size_mb(folder)) > LARGEST_MB:
        found.append(f"it takes {size:.0f} MB, and the limit is {LARGEST_MB}")
    if sys.platform != "darwin":  # A signed bundle is made of links.
        found += _unfit_for_usb_stick(paths)
    if sys.platform == "linux":
        found += _missing_libraries(files_in(folder))
    return found


def _unfit_for_usb_stick(paths: list[Path]) -> list[str]:
    spellings = Counter(str(path).casefold() for path in paths)
    return [f"{path.name} is a symbolic link" for path in paths if path.is_symlink()] + [
        f"{path.name} can't be stored under that name on a USB stick"
        for path in paths
        if spellings[str(path).casefold()] > 1 or re.search(r'[<>:"\\|?*]', path.name)
    ]


def _missing_libraries(files: list[Path]) -> list[str]:
    shipped = {path.name for path in files}
    return [
        f"{path.name} needs {library}, which is neither in the app nor on every desktop"
        for path in filter(elf.is_elf, files)
        for library in elf.needed_libraries(path)
        if library not in shipped and not DESKTOP_LIBRARY.match(library)
    ]
