"""Runs, tests, times or builds Plumbline, first setting up whatever that needs.

usage: python3 build_spec/dev.py COMMAND

  run [ARGUMENTS]        start the app, as `plumbline ARGUMENTS` would
  test [ARGUMENTS]       lint, check types and layers, then run `pytest ARGUMENTS`
  bench [NAME] [--json]  time Plumbline against its peers
  build                  make the standalone app and its archive in dist/
  smoke [ARGUMENTS]      build if need be, then drive that app from outside; --source tries main.py
"""

import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this is the first file an older Python meets)
    sys.exit(f"Plumbline needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from build_spec import ROOT, checks, environment, freeze, system_packages


def run(arguments: list[str]) -> int:
    system_packages.provide(system_packages.for_qt())
    command = [str(environment.prepare()), str(ROOT / "main.py"), *arguments]
    if os.name == "posix":
        os.execv(command[0], command)  # Signals then reach the app itself.
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    system_packages.provide(system_packages.for_qt())
    return checks.run_all(environment.prepare("test"), arguments)


def bench(arguments: list[str]) -> int:
    system_packages.provide(system_packages.for_qt() + system_packages.for_virtual_display())
    python = environment.prepare("test")
    # As pip does. Under PYTHONDONTWRITEBYTECODE, every timed launch would include compiling.
    subprocess.call([python, "-m", "compileall", "-q", "ui", "model"], cwd=ROOT)
    return subprocess.call([python, "-m", "tests.benchmarks.run", *arguments], cwd=ROOT)


def build(arguments: list[str]) -> int:
    if arguments:
        sys.exit("The build command takes no arguments.")
    system_packages.provide(system_packages.for_qt() + system_packages.for_freezing())
    return subprocess.call([environment.prepare("build"), "-m", "build_spec.freeze"], cwd=ROOT)


def smoke(arguments: list[str]) -> int:
    system_packages.provide(system_packages.for_qt() + system_packages.for_driving())
    python = environment.prepare("test")
    if "--source" not in arguments and not freeze.is_current() and (failure := build([])):
        return failure
    # Each wait has its own limit, and on a slow machine a test can outlast pytest's.
    pytest = [str(python), "-m", "pytest", "tests/smoke", "--override-ini=faulthandler_timeout=0"]
    return subprocess.call([*pytest, *arguments], cwd=ROOT)


def main() -> int:
    commands = {"run": run, "test": test, "bench": bench, "build": build, "smoke": smoke}
    name, *arguments = sys.argv[1:] or [""]
    if name in commands:
        return commands[name](arguments)
    asked = name in ("-h", "--help")
    print(__doc__, file=sys.stdout if asked else sys.stderr)
    return 0 if asked else 2


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
