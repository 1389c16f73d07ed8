import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPlainTextEdit, QTreeWidget

from tests.driver import Driver, figure


class Modeller(Driver):
    """A driver that knows the Model workspace's own controls."""

    @property
    def formula(self):
        return self.find(QPlainTextEdit, "Formula").toPlainText()

    @property
    def predictors(self):
        return self.find(QTreeWidget, "Predictors")

    def tick(self, name, column=0):
        names = self.predictors
        names.scrollToItem(item := names.by_name[name])
        across = names.columnViewportPosition(column) + 10
        self.press(names.viewport(), QPoint(across, names.visualItemRect(item).center().y()))

    def reform(self, name, form):
        self.tick(name, column=1)
        self.choose(form)

    def enter(self, text, name="Formula"):
        field = self.find(QPlainTextEdit, name)
        self.press(field.viewport())
        self.keys("Ctrl+A", "Del", on=field)
        self.write(text, field)
        self.keys("Return", on=field)

    def row(self, table, name):
        cells = next(row for row in self.grid(table).rows if row[0] == name)
        return [figure(cell.removeprefix("★ ")) for cell in cells[1:]]

    def column(self, table, index=1):
        return [figure(row[index]) for row in self.grid(table).rows]


@pytest.fixture
def app(launch):
    return Modeller(launch().window)


@pytest.fixture
def cars(app):
    app.sample("mtcars.csv")
    app.tab("Model")
    return app
