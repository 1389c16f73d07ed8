"""The fields for a computed column, a new name, excluded rows and a saved fit."""

import re
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from model.errors import PlumblineError
from model.expression.syntax import quote_name
from model.preparing.step_editing import free_name, stamped
from model.preparing.step_effects import check_row_count
from model.steps import ActiveStep, Compute, ExcludeRows, Rename, SaveFit
from model.table import Kind, Table
from ui.qt.controls import column, form, label, row
from ui.qt.fields import Choice
from ui.qt.preparing.step_dialog import Editor
from ui.text.numbers import value_text
from ui.text.rows import shortened

FIRST_VALUES = 5
FUNCTIONS = (
    ("log(x): natural logarithm", "log()"),
    ("log10(x)", "log10()"),
    ("sqrt(x): square root", "sqrt()"),
    ("exp(x)", "exp()"),
    ("abs(x): size without the sign", "abs()"),
    ("mean(x)", "mean()"),
    ("sd(x): standard deviation", "sd()"),
    ("scale(x): standardise", "scale()"),
    ("ifelse(test, yes, no)", 'ifelse(, "yes", "no")'),
    ("cut(x, bins or breaks)", "cut(, 3)"),
    ("factor(x): numbers as levels", "factor()"),
    ("is.na(x): whether it is missing", "is.na()"),
)


def text_field(editor: Editor, name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(maxLength=2**30, placeholderText=hint)
    field.setText(text)
    field.setAccessibleName(name)
    field.textEdited.connect(editor.edited)
    return field


class ComputeEditor(Editor):
    title = "New column"

    def __init__(self, table: Table, source: Table, name: str, step: ActiveStep | None) -> None:
        super().__init__(table, source, name, step)
        old = step if isinstance(step, Compute) else Compute("", "")
        numeric = [quote_name(c.name) for c in table.columns if c.kind is Kind.CONTINUOUS] or ["x"]
        hint = f"such as {shortened(numeric[0])} * 100"
        self._name = text_field(self, "Name", old.name, free_name(table, "new_column"))
        self._expression = text_field(self, "Expression", old.expression, hint)
        self._columns = Choice[str]("Insert a column", self._insert)
        self._functions = Choice[str]("Insert a function", self._insert)
        for choice, options in (
            (self._columns, [(shortened(each), quote_name(each)) for each in table.names]),
            (self._functions, list(FUNCTIONS)),
        ):
            choice.setPlaceholderText(choice.accessibleName())
            choice.offer(options, "")
        fields = form(("Name", self._name), ("Expression", self._expression))
        self.setLayout(column(fields, row(self._columns, self._functions)))
        self.setFocusProxy(self._expression if step else self._name)

    def _insert(self, text: str) -> None:
        """A function wraps the selected text, or waits with the cursor inside."""
        field = self._expression
        if self._functions.currentIndex() >= 0:
            before, _, after = text.partition("(")
            inside = field.selectedText()
            field.insert(f"{before}({inside}{after}")
            field.cursorBackward(False, 0 if inside else len(after))
        else:
            field.insert(text)
        for choice in (self._columns, self._functions):
            choice.setCurrentIndex(-1)
        field.setFocus()

    def step(self) -> Compute:
        if not (expression := self._expression.text().strip()):
            raise PlumblineError("Write an expression with columns, numbers and + - * / ^.")
        return Compute(self._name.text().strip() or self._name.placeholderText(), expression)

    def outcome(self, after: Table) -> str:
        made = after.columns[-1]
        cells = [made.cell(position) for position in range(min(FIRST_VALUES, len(made)))]
        texts = [
            value_text(cell, made.kind, 4) if isinstance(cell, float) else cell or "missing"
            for cell in cells
        ]
        return "\n".join([f"First values: {'; '.join(map(shortened, texts))}", *made.notes])


class RenameEditor(Editor):
    title = "Rename a column"

    def __init__(self, table: Table, source: Table, name: str, step: ActiveStep | None) -> None:
        super().__init__(table, source, name, step)
        old = step if isinstance(step, Rename) else Rename(name, name)
        self._column, self._name = old.column, text_field(self, "New name", old.name)
        self._name.selectAll()
        self.setLayout(column(label(f"New name for “{shortened(old.column)}”"), self._name))
        self.setFocusProxy(self._name)

    def step(self) -> Rename:
        if (name := self._name.text().strip()) == self._column:
            raise PlumblineError("Type a new name.")
        return Rename(self._column, name)

    def outcome(self, after: Table) -> str:
        return "Plots and formulas will follow the new name."


class ExclusionEditor(Editor):
    title = "Exclude rows"

    def __init__(self, table: Table, source: Table, name: str, step: ActiveStep | None) -> None:
        super().__init__(table, source, name, step)
        assert isinstance(step, ExcludeRows)
        self._rows = text_field(self, "Row numbers", ", ".join(map(str, step.row_numbers)))
        self.setLayout(column(label("Row numbers, such as 4, 9, 20-25"), self._rows))
        self.setFocusProxy(self._rows)

    def step(self) -> ActiveStep:
        rows: set[int] = set()
        text = re.sub(r"\s*[-–:]\s*", "-", self._rows.text())
        for part in re.findall(r"[^\s,;]+", text) or [""]:
            if not (found := re.fullmatch(r"(\d{1,12})(?:-(\d{1,12}))?", part)):
                raise PlumblineError(f"“{shortened(part)}” is not a row number.")
            first, last = sorted((int(found[1]), int(found[2] or found[1])))
            check_row_count(len(rows) + last - first + 1)
            rows.update(range(first, last + 1))
        return stamped(ExcludeRows(tuple(sorted(rows))), self.source)


class FitEditor(Editor):
    title = "Save fitted values and residuals"

    def __init__(self, table: Table, source: Table, name: str, step: ActiveStep | None) -> None:
        super().__init__(table, source, name, step)
        assert isinstance(step, SaveFit)
        self._model = step.specification
        self._fields = {
            title: text_field(self, title, text)
            for title, text in (
                ("Formula", step.specification.formula),
                ("Fitted values as", step.fitted),
                ("Residuals as", step.residual),
            )
        }
        self.setLayout(form(*self._fields.items()))
        self.setFocusProxy(self._fields["Formula"])

    def step(self) -> SaveFit:
        formula, fitted, residual = (field.text().strip() for field in self._fields.values())
        return SaveFit(replace(self._model, formula=formula), fitted, residual)
