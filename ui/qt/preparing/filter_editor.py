"""The fields for a filter: a small builder, which writes an expression that can be edited."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from model.errors import PlumblineError
from model.expression.syntax import number_text
from model.preparing.conditions import Condition, Test, condition_of
from model.steps import ActiveStep, Filter
from model.table import Column, Kind, Table
from ui.qt.controls import column, label, row
from ui.qt.fields import Choice
from ui.qt.preparing.editors import text_field
from ui.qt.preparing.step_dialog import Editor
from ui.text.numbers import typed_number
from ui.text.rows import shortened
from ui.text.steps import DATE_WORDS, WORDS

MOST_TICKED_LEVELS = 300
TICKED, CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def _tests(chosen: Column) -> list[Test]:
    if chosen.levels is None:
        return [test for test in WORDS if test is not Test.AMONG]
    among = [Test.AMONG] * (len(chosen.levels) <= MOST_TICKED_LEVELS)
    return [*among, Test.EQUAL, Test.UNEQUAL, Test.PRESENT, Test.MISSING]


class FilterEditor(Editor):
    title = "Filter rows"

    def __init__(self, table: Table, source: Table, name: str, step: ActiveStep | None) -> None:
        super().__init__(table, source, name, step)
        if not table.columns:
            raise PlumblineError("There are no columns to filter by.")
        text = step.expression if isinstance(step, Filter) else ""
        self._waiting = "Finish the condition, or write an expression."
        self._columns = Choice[str]("Column", self._pick_column)
        self._tests = Choice[Test]("Test", self._pick_test)
        self._values = [text_field(self, title) for title in ("Value", "Upper value")]
        self._and = label("and", wrap=False)
        self._levels = QListWidget()
        self._levels.setAccessibleName("Levels to keep")
        self._levels.setMaximumHeight(self.fontMetrics().height() * 9)
        self._expression = text_field(self, "Expression", text, 'such as x > 0 & group != "a"')
        first, second = self._values
        self.setLayout(
            column(
                label("Keep the rows where"),
                row(self._columns, self._tests),
                row(first, self._and, second),
                self._levels,
                label("As an expression. Join conditions with & (and) or | (or).", "muted"),
                self._expression,
            )
        )
        condition = condition_of(text)
        if (
            not condition
            or condition.column not in table
            or condition.test not in _tests(table[condition.column])
        ):
            chosen = table[name] if name else table.columns[0]
            condition = Condition(chosen.name, _tests(chosen)[0])
        self._show(condition)
        for field in self._values:
            field.textEdited.connect(self._write)
        self._levels.itemChanged.connect(self._write)
        self._levels.itemPressed.connect(self._note_tick)
        self._levels.itemClicked.connect(self._tick)
        self._tick_at_press = CLEAR
        fields = (first, self._levels) if name else (self._columns,)
        self.setFocusProxy(
            self._expression if text else next(f for f in fields if not f.isHidden())
        )

    def _show(self, condition: Condition) -> None:
        self._column, self._test = self.table[condition.column], condition.test
        self._columns.offer(
            [(shortened(each), each) for each in self.table.names], condition.column
        )
        words = DATE_WORDS if self._column.kind is Kind.DATE else WORDS
        self._tests.offer([(words[test], test) for test in _tests(self._column)], condition.test)
        texts = [each if isinstance(each, str) else number_text(each) for each in condition.values]
        fields = {Test.AMONG: 0, Test.PRESENT: 0, Test.MISSING: 0, Test.BETWEEN: 2}.get(
            self._test, 1
        )
        for index, field in enumerate(self._values):
            field.setText(texts[index] if index < min(fields, len(texts)) else "")
            field.setPlaceholderText("such as 2024-01-31" * (self._column.kind is Kind.DATE))
            field.setHidden(index >= fields)
        self._and.setHidden(fields < 2)
        self._levels.clear()
        self._levels.setHidden(self._test is not Test.AMONG)
        for level in (self._column.levels or ()) if self._test is Test.AMONG else ():
            item = QListWidgetItem(shortened(level))
            item.setCheckState(TICKED if level in texts else CLEAR)
            self._levels.addItem(item)

    def _pick_column(self, name: str) -> None:
        self._show(Condition(name, _tests(self.table[name])[0]))
        self._write()

    def _pick_test(self, test: Test) -> None:
        typed = tuple(field.text() for field in self._values)
        self._show(Condition(self._column.name, test, typed))
        self._write()

    def _note_tick(self, item: QListWidgetItem) -> None:
        self._tick_at_press = item.checkState()

    def _tick(self, item: QListWidgetItem) -> None:
        """A click on the words counts as one on the box."""
        item.setCheckState(CLEAR if self._tick_at_press == TICKED else TICKED)

    def _condition(self) -> Condition:
        chosen = self._column
        if self._test is Test.AMONG:
            levels = enumerate(chosen.levels or ())
            ticked = [level for at, level in levels if self._levels.item(at).checkState() == TICKED]
            if not ticked:
                raise PlumblineError("Tick the levels to keep.")
            return Condition(chosen.name, self._test, tuple(ticked))
        texts = [field.text().strip() for field in self._values if not field.isHidden()]
        if not all(texts):
            raise PlumblineError("Type a value.")
        as_numbers = chosen.is_numeric and chosen.kind is not Kind.DATE
        values = tuple(typed_number(text) if as_numbers else text for text in texts)
        return Condition(chosen.name, self._test, values)

    def _write(self) -> None:
        try:
            self._expression.setText(self._condition().expression())
        except PlumblineError as error:
            self._expression.clear()
            self._waiting = str(error)
        self.edited.emit()

    def step(self) -> Filter:
        if not (expression := self._expression.text().strip()):
            raise PlumblineError(self._waiting)
        return Filter(expression)
