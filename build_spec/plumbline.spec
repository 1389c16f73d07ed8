# The standalone app for Linux, Windows and macOS. `dev.py build` runs this through freeze.py.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, str(Path(SPECPATH).parent))

from build_spec import ROOT, licences, platforms, trimming

# Workspaces, readers and exporters are imported on first use, so all are named here.
own_modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("model", "ui")
    for path in sorted((ROOT / package).rglob("*.py"))
]
analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "resources"), *collect_data_files("chardet")],
    hiddenimports=[
        *own_modules,
        # These are imported from compiled code, or by name at run time.
        *collect_submodules("chardet"),
        *("python_calamine", "gzip", "bz2", "lzma"),
    ],
    excludes=trimming.UNUSED_MODULES,
    runtime_hooks=[str(ROOT / "build_spec" / "frozen_start.py")],
)
files = trimming.needed([*analysis.binaries, *analysis.datas])
licences.gather([*analysis.pure, *files], ROOT / "build" / "licences")
files = [trimming.stripped(entry, Path(workpath)) for entry in files]
modules = PYZ(analysis.pure)


def executable(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=platforms.icon(Path(workpath)),
        version=platforms.windows_version() if sys.platform == "win32" else None,
    )


executables = [executable("plumbline", console=sys.platform == "linux")]
if sys.platform == "win32":
    executables.append(executable("plumbline-cli", console=True))
folder = COLLECT(*executables, files, name="plumbline", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(ROOT / "build" / "licences"), prefix="licences"),
        name="Plumbline.app",
        icon=platforms.icon(Path(workpath)),
        info_plist=platforms.macos_info(),
    )
