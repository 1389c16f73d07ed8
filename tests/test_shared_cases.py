"""The reference cases: R's results, reported faults, NIST's certified values and public files."""

import json

import pytest

from tests.commands import ROOT, plumbline

OWN, SHARED = ROOT / "tests" / "cases", ROOT.parent / "shared" / "cases"


def cases():
    sets = [OWN / f"{name}.json" for name in ("simple", "models", "losses", "edge")]
    for path in (*sets, SHARED / "nist.json", SHARED / "files.json"):
        if not path.exists():
            absent = pytest.mark.skip(reason=f"../shared/cases/{path.name} is not here")
            yield pytest.param(None, None, marks=absent, id=path.stem)
            continue
        for index, case in enumerate(json.loads(path.read_text(encoding="utf-8"))):
            name = f"{path.stem}-{index}-{case['file'].rpartition('/')[2]}"
            yield pytest.param(path.parent, case, id=name)


def assert_agrees(want, got, tolerance, place=""):
    if isinstance(want, dict):
        for key, value in want.items():
            looser = 1000 if key == "p.value" else 1
            assert_agrees(value, got[key], tolerance * looser, f"{place}/{key}")
    elif isinstance(want, list):
        assert len(got) == len(want), place
        for index, pair in enumerate(zip(want, got, strict=True)):
            assert_agrees(*pair, tolerance, f"{place}/{index}")
    elif isinstance(want, int | float):
        assert got == pytest.approx(want, rel=tolerance, abs=1e-300 if want else tolerance), place
    else:
        assert got == want, place


@pytest.mark.parametrize(("folder", "case"), list(cases()))
def test_case(folder, case):
    done = plumbline("fit", folder / case["file"], case["formula"], *case.get("args", []), "--json")
    if case.get("refuse"):
        assert (done.status, done.out) == (2, "")
        told = done.err
    else:
        assert_agrees(case["expect"], done.json, case.get("rtol", 1e-8))
        told = " ".join(done.json["notes"])
    for text in case.get("mentions", []):
        assert text.lower() in told.lower()
