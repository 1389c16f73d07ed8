import json
import os
import random
import signal
import struct
import subprocess
import sys
import zipfile
from dataclasses import fields, is_dataclass, replace
from enum import StrEnum
from pathlib import Path
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import numpy as np
import pytest

from model.analysis import Analysis
from model.errors import PlumblineError
from model.table import Column, Kind, Table, number_column, text_column
from ui.files import project_file
from ui.files.project import Project
from ui.files.project_file import read_project, read_without_data, write_project
from ui.files.source import Source

ROOT = Path(__file__).resolve().parents[3]
TEXTS = ("", "x", "inf", "é😀 \u2028", '"\\\n\0', "<script>", "=1+1", "../../a", "1.0", "Filter")
FLOATS = (0.0, -0.0, 1.0, 0.1, 5e-324, 1.7976931348623157e308, -np.inf, np.inf, np.nan, 1e22)


def random_table(chance):
    rows, columns = chance.choice((0, 1, 7, 300)), []
    for index in range(chance.randrange(5)):
        name, notes = f"{chance.choice(TEXTS)}{index}", tuple(chance.sample(TEXTS, 2))
        if chance.random() < 0.5:
            values = np.array([chance.choice((*FLOATS, chance.gauss())) for _ in range(rows)])
            kind = chance.choice((Kind.CONTINUOUS, Kind.DATE, Kind.BINARY))
            columns.append(Column(name, kind, values, None, notes, chance.choice(TEXTS)))
        else:
            levels = (*TEXTS, *map(str, range(2, chance.choice((2, 119, 120, 2_500)))))
            codes = [chance.choice((-1, len(levels) - 1, chance.randrange(9))) for _ in range(rows)]
            kind = chance.choice((Kind.UNORDERED, Kind.ORDERED, Kind.LABEL))
            columns.append(Column(name, kind, np.array(codes, np.int32), levels, notes))
    return Table(tuple(columns))


def random_value(hint, chance):
    """Follows the hints, so a field that can't be saved fails here as soon as it is added."""
    arguments = get_args(hint)
    if hint is Table:
        return random_table(chance)
    if get_origin(hint) in (Union, UnionType):
        return random_value(chance.choice(arguments), chance)
    if get_origin(hint) is tuple:
        parts = arguments[:1] * chance.randrange(4) if arguments[-1] is ... else arguments
        return tuple(random_value(part, chance) for part in parts)
    if is_dataclass(hint):
        hints = get_type_hints(hint)
        return hint(**{f.name: random_value(hints[f.name], chance) for f in fields(hint)})
    if issubclass(hint, StrEnum):
        return chance.choice(list(hint))
    options = {
        str: TEXTS,
        float: FLOATS,
        int: (0, -3, 2**63),
        bool: (True, False),
        NoneType: [None],
    }
    return chance.choice(options[hint])


def contents(project):
    """`repr` tells 1 from 1.0 and 0.0 from -0.0, and takes NaN as equal to itself."""
    columns = [
        (c.name, c.kind, c.levels, c.notes, c.refusal, c.values.dtype, c.values.tobytes())
        for c in project.source.table.columns
    ]
    return repr(
        replace(project, source=replace(project.source, table=None, path=None, pasted=None))
    ), columns


@pytest.mark.parametrize("seed", range(60))
def test_random_projects_round_trip(seed, tmp_path):
    chance = random.Random(seed)
    project = random_value(Project, chance)
    table = project.source.table
    sheet = tuple(tuple(chance.choices(TEXTS, k=len(table))) for _ in table.columns)
    project = replace(project, sheet=chance.choice((None, sheet)))
    project = replace(project, source=replace(project.source, path=None, pasted=None))
    write_project(project, tmp_path / "a")
    back = read_project(tmp_path / "a")
    assert contents(back) == contents(project)
    assert contents(read_without_data(tmp_path / "a")) == (contents(project)[0], [])
    write_project(back, tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.fixture
def saved(tmp_path):
    table = Table((number_column("x", [1, 2, 3]), text_column("g", ["a", None, "b"])))
    source = Source("d.csv", table, path=str(tmp_path / "secret folder" / "d.csv"))
    write_project(Project(source, Analysis(x="x")), tmp_path / "p.plumb")
    return tmp_path / "p.plumb"


def entries_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, entries, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", packing) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)


def alter(path, name, old, new):
    entries = entries_of(path)
    assert old in entries[name]
    rewrite(path, entries | {name: entries[name].replace(old, new, 1)})


def test_no_path_is_stored(saved):
    assert not any(b"secret folder" in data for data in entries_of(saved).values())
    assert read_project(saved).source.path is None


def test_the_data_file_is_never_written(tmp_path):
    (data := tmp_path / "d.csv").write_text("x\n1\n")
    with pytest.raises(PlumblineError, match="your data file"):
        write_project(Project(Source("d.csv", Table(()), path=str(data))), data)
    assert data.read_text() == "x\n1\n"


def test_what_could_not_be_read_back_is_not_written(saved):
    before, project = saved.read_bytes(), read_project(saved)
    with pytest.raises(PlumblineError, match=r"project\.analysis\.x"):
        write_project(replace(project, analysis=Analysis(x=3)), saved)
    assert saved.read_bytes() == before


def test_missing_fields_take_their_defaults(saved):
    plain = {"format": "plumbline", "version": 1, "project": {"source": {"name": "n"}}}
    rewrite(saved, entries_of(saved) | {"project.json": json.dumps(plain)})
    assert read_project(saved).analysis == Analysis()


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("project.json", b'"version":1', b'"version":2', "newer Plumbline"),
        ("project.json", b'"version":1', b'"version":"1"', "which format"),
        ("project.json", b'"x":"x"', b'"x":3', r"project\.analysis\.x"),
        ("project.json", b'"x":"x"', b'"z":"x"', "unknown field “z”"),
        ("project.json", b'"name":"d.csv"', b'"name":"d","path":"/d"', "unknown field “path”"),
        ("project.json", b'"name":"d.csv",', b"", "lacks “name”"),
        ("project.json", b'"steps":[]', b'"steps":[{"is":"Path"}]', "steps"),
        ("project.json", b'"steps":[]', b'"steps":[{"expression":"x"}]', "steps"),
        ("project.json", b'"steps":[]', b'"steps":' + b"[" * 100_000, "damaged"),
        ("project.json", b'"yours":null', b'"yours":{"height":NaN,"slope":1}', "height"),
        ("project.json", b'"yours":null', b'"yours":{"height":1e999,"slope":1}', "height"),
        ("project.json", b'"seed":1', b'"seed":true', "seed"),
        ("project.json", b'"seed":1', b'"seed":1.5', "seed"),
        ("project.json", b'"seed":1', b'"seed":' + b"9" * 400, "seed"),
        ("project.json", b'"workspace":"line"', b'"workspace":"other"', "workspace"),
        ("project.json", b'"sheet":null}}', b'"sheet":[["1"],["a"]]}}', "typed cells"),
        ("table.json", b'"rows":3', b'"rows":4', "doesn't have 4 rows"),
        ("table.json", b'"rows":3', b'"rows":-3', "doesn't have"),
        ("table.json", b'"rows":3', b'"rows":900000000000', "limit"),
        ("table.json", b'"name":"g"', b'"name":"x"', "name of their own"),
        ("table.json", b'"continuous"', b'"label"', "its type"),
        ("columns/1", b"\x01", b"\x02", "none of its levels"),
        ("columns/1", b"\xff", b"\xfe", "none of its levels"),
        ("levels/1", b'"b"', b'"a"', "levels of “g”"),
        ("levels/1", b'"b"', b"2", "levels of “g”"),
        ("levels/1", b'"b"', rb'"\ud800"', "damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_inconsistent_file_is_refused(saved, name, old, new, words):
    alter(saved, name, old, new)
    with pytest.raises(PlumblineError, match=words):
        read_project(saved)


def test_damage_anywhere_is_refused_or_changes_nothing(saved):
    whole, expected, refused = saved.read_bytes(), contents(read_project(saved)), 0
    flipped = (
        whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :] for at in range(len(whole))
    )
    for data in (*flipped, *(whole[:end] for end in range(0, len(whole), 23)), b"x,y\n1,2\n"):
        saved.write_bytes(data)
        try:
            assert contents(read_project(saved)) == expected
        except PlumblineError as error:
            refused += "p.plumb" in str(error)
    assert refused > len(whole) / 2


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "none.plumb"):
        with pytest.raises(PlumblineError, match=path.name):
            read_project(path)


def test_a_file_that_unpacks_to_too_much_is_refused(saved, monkeypatch):
    monkeypatch.setattr(project_file, "MAX_JSON_BYTES", 100_000)
    alter(saved, "project.json", b"{", b"{" + b" " * 2_000_000)
    with pytest.raises(PlumblineError, match="too large"):
        read_project(saved)
    data = bytearray(saved.read_bytes())  # Now it understates its size.
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 1_000)
    saved.write_bytes(data)
    with pytest.raises(PlumblineError, match="damaged"):
        read_project(saved)


def test_other_packing_and_oversized_files_are_refused(saved, monkeypatch):
    rewrite(saved, entries_of(saved), zipfile.ZIP_BZIP2)
    with pytest.raises(PlumblineError, match="packed"):
        read_project(saved)
    monkeypatch.setattr(project_file, "MAX_BYTES", 100)
    with pytest.raises(PlumblineError, match="over the limit"):
        read_project(saved)


KILLER = """
import os, random, signal, sys, time
from pathlib import Path
import numpy as np
from model.analysis import Analysis
from model.table import Table, number_column
from ui.files.project import Project
from ui.files.project_file import read_project, write_project
from ui.files.source import Source

def version(n):
    table = Table(tuple(number_column(name, np.arange(15_000) + n) for name in "abc"))
    return Project(Source("s", table), Analysis(x=str(n)))

path, chance, last = Path(sys.argv[1]), random.Random(0), 0
write_project(version(0), path)
for n in range(1, 201):
    project, (ready, tell) = version(n), os.pipe()
    if not (child := os.fork()):
        os.write(tell, b"1")
        while True:
            write_project(project, path)
    os.read(ready, 1)
    time.sleep(chance.random() ** 2 * 0.02)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    os.close(ready), os.close(tell)
    found = read_project(path)
    assert (now := int(found.analysis.x)) in (last, n)
    for name in "abc":
        assert (found.source.table[name].values == np.arange(15_000) + now).all()
    drafts = [each.unlink() for each in path.parent.glob(".*.tmp")]
    print("new" if now == n else "old", "torn" * bool(drafts))
    last = now
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs fork and SIGKILL")
def test_200_kills_during_saves_leave_the_old_or_the_new_project(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", KILLER, tmp_path / "p.plumb"],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    outcomes = done.stdout.split()
    assert outcomes.count("old") + outcomes.count("new") == 200
    assert outcomes.count("torn") > 20, "the kills missed the saves"
