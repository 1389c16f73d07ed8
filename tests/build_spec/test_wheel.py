"""The wheel, unpacked as pip would unpack it and run away from the checkout."""

import configparser
import json
import os
import subprocess
import sys
import zipfile

import pytest

from build_spec import ROOT
from ui import __version__


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_it_takes_one_name_in_site_packages(site):
    names = {path.name for path in site.iterdir()}
    assert names == {"plumbline", f"plumbline-{__version__}.dist-info"}


def test_it_holds_every_resource(site):
    def listing(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*")}

    assert listing(site / "plumbline" / "resources") == listing(ROOT / "resources")


def test_its_command_fits_beside_a_students_own_modules(site, tmp_path):
    for name in ("model.py", "ui.py", "main.py"):
        (tmp_path / name).write_text("raise RuntimeError('the wrong module')")
    entry_points = configparser.ConfigParser()
    entry_points.read(next(site.glob("*.dist-info/entry_points.txt")))
    module, function = entry_points["console_scripts"]["plumbline"].split(":")
    sample = site / "plumbline" / "resources" / "samples" / "mtcars.csv"
    command = [sys.executable, "-c", f"import {module}; {module}.{function}()"]
    printed = subprocess.check_output(
        [*command, "fit", sample, "mpg ~ wt", "--json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
    )
    # R: coef(lm(mpg ~ wt, mtcars))
    estimates = [term["estimate"] for term in json.loads(printed)["tidy"]]
    assert estimates == pytest.approx([37.285126, -5.344472])
