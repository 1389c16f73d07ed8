"""Gathers the licence of everything that goes into the standalone app."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path, PurePath

from build_spec import ROOT
from build_spec.chatter import say
from build_spec.trimming import Entry

# A bill of materials names the licences of the code compiled into a wheel.
_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|sboms/.*(cdx|cyclonedx)", re.IGNORECASE)
_COPYLEFT = re.compile(r"\bA?GPL|GNU (Affero )?General Public")


def is_gpl_only(licence: str) -> bool:
    """Whether every choice that a licence expression offers is the GPL, with no exception."""
    return all(
        _COPYLEFT.search(choice) and " WITH " not in choice for choice in licence.split(" OR ")
    )


def gather(entries: list[Entry], folder: Path) -> None:
    """Fills `folder`, and stops the build if a Python package in the app is under the GPL."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "resources" / "licences", folder)
    shutil.copyfile(ROOT / "resources" / "samples" / "SOURCES.md", folder / "samples.md")
    index = [_python(folder), *_system_libraries(entries, folder)]
    for package in _packages(entries):
        licence = _declared_licence(package)
        if is_gpl_only(licence):
            sys.exit(f"{package.name} ({licence}) must not be in the app. See trimming.py.")
        _copy_notices(package, folder / package.name)
        index.append(f"{package.name} {package.version}: {licence}")
    (folder / "INDEX.txt").write_text("\n".join(sorted(index, key=str.lower)) + "\n", "utf-8")


def _packages(entries: list[Entry]) -> list[metadata.Distribution]:
    owners = metadata.packages_distributions()
    tops = {PurePath(name).parts[0].partition(".")[0] for name, _, _ in entries}
    names = {owner for top in tops for owner in owners.get(top, ())}
    return [metadata.distribution(name) for name in names]


def _declared_licence(package: metadata.Distribution) -> str:
    def field(name: str) -> list[str]:
        return package.metadata.get_all(name) or []

    classified = [line.rpartition(":: ")[2] for line in field("Classifier") if "License ::" in line]
    written = [text.strip().partition("\n")[0] for text in field("License")]
    if package.name == "pyinstaller":  # Its metadata gives the exception in prose.
        return "GPL-2.0-or-later WITH Bootloader-exception"
    return " OR ".join(field("License-Expression") or classified or written) or "see its folder"


def _copy_notices(package: metadata.Distribution, folder: Path) -> None:
    for file in package.files or ():
        inside = PurePath(*file.parts[1:]).as_posix()
        if file.parts[0].endswith(".dist-info") and _NOTICE.search(inside):
            target = folder / inside.removeprefix("licenses/")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(file.read_binary())


def _python(folder: Path) -> str:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists()]
    if not texts:
        sys.exit("This Python has no LICENSE.txt, so it can't be shipped. Build with another.")
    shutil.copyfile(texts[0], folder / "Python.txt")
    return f"Python {platform.python_version()}: PSF-2.0"


def _system_libraries(entries: list[Entry], folder: Path) -> list[str]:
    index = []
    for name, source, kind in entries:
        if kind == "BINARY" and source.startswith(("/lib", "/usr/lib")) and "/" not in name:
            if text := _debian_copyright(Path(source)):
                (folder / "system").mkdir(exist_ok=True)
                shutil.copyfile(text, folder / "system" / f"{name}.txt")
                index.append(f"{name}: see system/{name}.txt")
            else:
                say(f"No licence text was found for {source}. Add it before you share the app.")
    return index


def _debian_copyright(library: Path) -> Path | None:
    if not shutil.which("dpkg-query"):
        return None
    # By pattern, since the package may list the file under /lib or under /usr/lib.
    search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
    package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
    text = Path("/usr/share/doc", package, "copyright")
    return text if text.exists() else None
