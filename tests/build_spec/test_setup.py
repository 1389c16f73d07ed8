"""dev.py's set-up, with pip and apt replaced by a list of the commands they were given."""

import os
import re
import subprocess
import sys

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build_spec import ROOT, checks, dev, environment, freeze, system_packages

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="apt is for Linux")


class Steps(list):
    succeed = True

    def __call__(self, *command):
        self.append(" ".join(map(str, command)))
        return self.succeed


@pytest.fixture
def pip(tmp_path, monkeypatch):
    constraints = tmp_path / "constraints.txt"
    constraints.write_text("numpy==1")
    monkeypatch.setattr(environment, "FOLDER", tmp_path)
    monkeypatch.setattr(environment, "CONSTRAINTS", constraints)
    monkeypatch.setattr(environment, "_can", lambda code: True)
    monkeypatch.setattr(environment, "succeeds", steps := Steps())
    return steps


@pytest.fixture
def apt(monkeypatch):
    monkeypatch.setattr(system_packages.shutil, "which", lambda tool: tool)
    monkeypatch.setattr(system_packages, "succeeds", steps := Steps())
    return steps


@pytest.mark.parametrize("group", ["test", "build"])
def test_every_requirement_has_a_pin_that_satisfies_it(group):
    pins = re.findall(r"^([\w.-]+)==(\S+)", environment.CONSTRAINTS.read_text(), re.MULTILINE)
    pinned = {canonicalize_name(name): version for name, version in pins}
    for requirement in map(Requirement, environment.requirements(group)):
        assert pinned[canonicalize_name(requirement.name)] in requirement.specifier


def test_pip_runs_again_only_when_something_changes(pip, capsys):
    environment.prepare()
    environment.prepare()
    assert len(pip) == 1
    assert "pytest" not in pip[0].partition("constraints.txt")[2]
    environment.CONSTRAINTS.write_text("numpy==2")
    environment.prepare()
    environment.prepare("test")
    assert len(pip) == 3
    said = capsys.readouterr()
    assert said.out == ""
    assert "PySide6-Essentials" in said.err


def test_a_failed_install_is_tried_again(pip):
    pip.succeed = False
    with pytest.raises(SystemExit, match="could not be installed"):
        environment.prepare()
    pip.succeed = True
    environment.prepare()
    assert len(pip) == 2


@linux_only
def test_only_missing_libraries_are_installed_and_they_are_named(apt, monkeypatch, capsys):
    monkeypatch.setattr(system_packages, "QT_LIBRARIES", {"libm.so.6": "m", "libnot.so": "not1"})
    system_packages.provide(system_packages.for_qt())
    update, install = (step.split() for step in apt)
    assert update[-1] == "update"
    assert "not1" in install
    assert "m" not in install
    assert "not1" in capsys.readouterr().err


@linux_only
def test_a_user_who_cannot_install_is_told_what_to_ask_for(apt, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    apt.succeed = False
    system_packages.provide(["libegl1"])
    assert apt[-1].startswith("sudo --non-interactive")
    assert "apt-get install libegl1" in capsys.readouterr().err


@linux_only
def test_only_missing_tools_for_the_smoke_test_are_listed(monkeypatch):
    monkeypatch.setattr(system_packages.shutil, "which", lambda tool: tool == "xdotool")
    assert system_packages.for_driving() == ["xvfb", "openbox", "xclip"]


def test_a_build_is_current_until_a_source_file_changes(tmp_path, monkeypatch):
    (tmp_path / "ui").mkdir()
    for name in ("main.py", "ui/cli.py", "ui/cli.pyc", "plumbline", "passed"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (10, 10))
    monkeypatch.setattr(freeze, "ROOT", tmp_path)
    monkeypatch.setattr(freeze, "COMMAND", tmp_path / "plumbline")
    monkeypatch.setattr(freeze, "_RECEIPT", tmp_path / "passed")
    (tmp_path / "ui/cli.pyc").touch()
    assert freeze.is_current()
    (tmp_path / "ui/cli.py").touch()
    assert not freeze.is_current()


def test_an_old_app_is_not_smoke_tested_after_a_failed_build(pip, apt, monkeypatch):
    monkeypatch.setattr(freeze, "is_current", lambda: False)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: 3 * ("pytest" not in command))
    assert dev.smoke([]) == 3
    assert dev.smoke(["--source"]) == 0


def test_one_failing_check_fails_the_run_and_the_others_still_run(monkeypatch, capsys):
    commands = []

    def call(command, **_):
        commands.append(command)
        return int("mypy" in command)

    monkeypatch.setattr(subprocess, "call", call)
    assert checks.run_all("python", ["-k", "drag"]) == 1
    assert commands[-1] == ["python", "-m", "pytest", "-k", "drag"]
    assert "Failed: mypy" in capsys.readouterr().err


def test_an_unknown_command_gets_the_usage_with_only_the_standard_library(tmp_path):
    command = [sys.executable, "-S", ROOT / "build_spec" / "dev.py", "fly"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "usage:" in done.stderr
