import pytest

from ui.files.reading import read_file
from ui.files.source import ReadOptions


class Read:
    """A file's table as plain lists, with everything that was said about it."""

    def __init__(self, source):
        self.table, self.reading = source.table, source.reading
        columns = source.table.columns
        self.cells = {one.name: [one.cell(at) for at in range(len(one))] for one in columns}
        self.said = " ".join([*self.reading.notes, *(n for one in columns for n in one.notes)])


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Read(read_file(path, ReadOptions(**options)))

    return read
