import errno
import os

import pytest

from model.errors import PlumblineError
from ui.files.atomic import atomic_write, refuse_data_file


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_names_the_cause_and_leaves_the_old_file(tmp_path, monkeypatch, code):
    (path := tmp_path / "out.csv").write_text("old")

    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(PlumblineError, match=os.strerror(code)), atomic_write(path) as stream:
        stream.write(b"new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_missing_folder_is_a_plain_error(tmp_path):
    with pytest.raises(PlumblineError, match="Can't write"), atomic_write(tmp_path / "no" / "a"):
        pass


def test_the_data_file_is_known_under_another_name(tmp_path):
    (data := tmp_path / "data.csv").write_text("x")
    os.link(data, other := tmp_path / "other.csv")
    with pytest.raises(PlumblineError, match="your data file"):
        refuse_data_file(other, str(data))
