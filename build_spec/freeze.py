"""Builds the standalone app, checks it, and packs it with a checksum."""

import hashlib
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from build_spec import ROOT, audit
from build_spec.chatter import say, succeeds
from ui import __version__
from ui.files.resources import RESOURCES

DIST = ROOT / "dist"
APP = DIST / ("Plumbline.app" if sys.platform == "darwin" else "plumbline")
_SYSTEM, _COMMAND = {
    "win32": ("windows", "plumbline-cli.exe"),
    "darwin": ("macos", "Contents/MacOS/plumbline"),
}.get(sys.platform, ("linux", "plumbline"))
COMMAND = APP / _COMMAND
_RECEIPT = ROOT / "build" / "passed"


def is_current() -> bool:
    """Whether a build passed its checks after the last change to anything that goes into one."""
    if not (COMMAND.exists() and _RECEIPT.exists()):
        return False
    folders = (ROOT / name for name in ("model", "ui", "resources", "build_spec"))
    files = [ROOT / "main.py", *(path for folder in folders for path in folder.rglob("*.*"))]
    built = _RECEIPT.stat().st_mtime
    return all(path.stat().st_mtime <= built for path in files if path.suffix != ".pyc")


def freeze() -> None:
    say("Building with PyInstaller. This takes a minute or two.")
    spec = ROOT / "build_spec" / "plumbline.spec"
    options = ("--noconfirm", "--clean", "--log-level=WARN")
    folders = ("--distpath", DIST, "--workpath", ROOT / "build")
    if not succeeds(sys.executable, "-m", "PyInstaller", *options, *folders, spec):
        sys.exit("The build failed; PyInstaller's message is above.")
    if sys.platform != "darwin":  # A bundle has them already, and is sealed by its signature.
        shutil.copytree(ROOT / "build" / "licences", APP / "licences")
        shutil.copyfile(RESOURCES / "icons" / "plumbline.png", APP / "plumbline.png")


def check() -> None:
    faults = audit.faults(APP)
    trial = [str(COMMAND), "fit", str(RESOURCES / "samples" / "mtcars.csv"), "mpg ~ wt", "--json"]
    if subprocess.call(trial, stdout=subprocess.DEVNULL):
        faults.append("it can't fit a sample")
    if faults:
        sys.exit("\n  ".join([f"{APP} is not fit to ship:", *faults]))


def pack(app: Path) -> Path:
    """Writes an archive beside `app`, and a checksum file that `sha256sum -c` reads."""
    name = f"plumbline-{__version__}-{_SYSTEM}-{platform.machine().lower()}"
    form = "zip" if sys.platform == "win32" else "gztar"
    archive = Path(shutil.make_archive(str(app.parent / name), form, app.parent, app.name))
    with archive.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{digest}  {archive.name}\n".encode())
    return archive


def main() -> None:
    _RECEIPT.unlink(missing_ok=True)
    freeze()
    check()
    _RECEIPT.touch()
    archive = pack(APP)
    print(f"{APP}: {audit.size_mb(APP):.0f} MB")
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")
    if sys.platform == "linux":
        print(f"It needs glibc {audit.oldest_glibc(APP)} or later.")


if __name__ == "__main__":
    main()
