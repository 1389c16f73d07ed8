"""One table in every kind of file, R's answers for it, and checks of what the app writes."""

import csv
import re
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import rdata
from PySide6.QtGui import QImage
from pytest import approx

from ui.files.resources import RESOURCES

CARS = pd.read_csv(RESOURCES / "samples" / "mtcars.csv")[["wt", "mpg"]].set_axis(["x", "y"], axis=1)
# R 4.2.2: summary(lm(mpg ~ wt, mtcars))
ESTIMATES = [37.28512616734203, -5.34447157272268]
ERRORS = [1.877627337255895, 0.559101045099323]
_ACCENTED = CARS.assign(größe="très légère, à peu près")
_GROUPED = CARS.assign(note=pd.Categorical(["a", "b"] * 16))

WRITERS = {
    "cars.csv": lambda path: CARS.to_csv(path, index=False),
    "western.csv": lambda path: _ACCENTED.to_csv(
        path, index=False, sep=";", decimal=",", encoding="cp1252"
    ),
    "unicode.txt": lambda path: _ACCENTED.to_csv(path, index=False, sep="\t", encoding="utf-16"),
    # Long enough for the reader to call on pandas. Repeating every row leaves the line as it is.
    "long.csv": lambda path: pd.concat([CARS] * 8_000).to_csv(path, index=False),
    **{
        f"cars.csv.{packer}": lambda path: CARS.to_csv(path, index=False)
        for packer in ("gz", "bz2", "xz")
    },
    "cars.xlsx": lambda path: _GROUPED.to_excel(path, index=False),
    "cars.ods": lambda path: _GROUPED.to_excel(path, index=False),
    "cars.dta": lambda path: _GROUPED.to_stata(path, write_index=False),
    "cars.rds": lambda path: rdata.write_rds(path, _GROUPED),
    "cars.RData": lambda path: rdata.write_rda(path, {"cars": _GROUPED}, compression="xz"),
}


def write_cars(folder, name="cars.csv"):
    WRITERS[name](folder / name)
    return name


def check_estimates(result):
    assert [row["estimate"] for row in result["tidy"]] == approx(ESTIMATES, rel=1e-10)


def csv_column(path, name):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return [float(row[name]) for row in csv.DictReader(stream)]


def check_coefficients(path):
    assert csv_column(path, "estimate") == approx(ESTIMATES, rel=1e-12)
    assert csv_column(path, "std.error") == approx(ERRORS, rel=1e-12)


def check_rows(path):
    assert csv_column(path, ".fitted") == approx(list(ESTIMATES[0] + ESTIMATES[1] * CARS.x))


def check_png(path):
    image = QImage(str(path))
    assert min(image.width(), image.height()) > 400
    assert len({image.pixel(x, y) for x in range(image.width()) for y in range(0, 400, 20)}) > 20


def check_svg(path):
    texts = {text.text for text in ElementTree.parse(path).findall(".//{*}text")}
    assert {"x", "y", "20", "30"} <= texts


def check_pdf(path):
    content = path.read_bytes()
    assert content.startswith(b"%PDF")
    assert content.rstrip().endswith(b"%%EOF")
    assert b"/FontFile" in content


def check_html(path):
    page = path.read_text("utf-8")
    assert re.search(r"37\.2(9|85)", page)
    assert re.search(r"<svg|data:image/", page)


def check_r_script(path):
    assert re.search(r"lm\(\s*y ~ x", path.read_text("utf-8"))


def check_python_script(path):
    assert b"37.2851" in subprocess.check_output([sys.executable, path], cwd=path.parent)
