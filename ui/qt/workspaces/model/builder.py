"""Ticks that write a formula, and a formula that sets the ticks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from model.errors import PlumblineError
from model.expression.syntax import parse, quote_name
from model.modelling.recipe import (
    Form,
    Recipe,
    is_category,
    predictor_forms,
    recipe_of,
    reference_form,
    response_forms,
)
from model.table import Kind, Table
from ui.qt.controls import button, column, label, literal, row
from ui.qt.fields import Choice
from ui.qt.workspaces.model.base import FittedView
from ui.qt.workspaces.model.expression_field import ExpressionField
from ui.qt.workspaces.model.predictor_list import MOST_ROWS, PredictorList
from ui.text.forms import form_words
from ui.text.rows import shortened

MOST_PAIRS = 21
"""More than this are offered by their first column, and then their second."""
MOST_IN_MENU = 60


class Builder(QWidget):
    def __init__(self, view: FittedView) -> None:
        super().__init__()
        self.view = view
        self.recipe: Recipe | None = None
        self._shown: tuple[Table, str] | None = None
        self.response = Choice[str]("Response, the column to predict", self._pick_response)
        self.response_form = Choice[str]("Form of the response", self._pick_response_form)
        self.list = PredictorList(self._tick, self._fill_forms)
        self.search = QLineEdit(placeholderText="Find a column", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a column")
        self.search.textChanged.connect(self.list.narrow)
        self.interactions = button("Interactions", self._open_interactions, "quiet")
        self.interactions.setAccessibleName("Interactions")
        self.formula = ExpressionField("Formula", self._type, "y ~ x1 + x2")
        responses = row(label("y", wrap=False), self.response, self.response_form)
        responses.setStretch(1, 3)
        responses.setStretch(2, 2)
        heading = row(label("Predictors", wrap=False), None, self.interactions)
        self.setLayout(column(responses, heading, self.search, self.list, self.formula, spacing=4))

    @property
    def table(self) -> Table:
        return self.view.document.table

    def present(self) -> None:
        table, formula = self.table, self.view.specification.formula
        if (table, formula) == self._shown:
            return
        self._shown = (table, formula)
        self.formula.show_text(formula)
        try:
            self.recipe = recipe_of(formula, table)
        except PlumblineError:  # The view says why; picking a response starts afresh.
            self.recipe = None
        recipe = self.recipe
        used = recipe.response_columns if recipe else ()
        numbers = [c.name for c in table.columns if c.is_numeric or c.name in used]
        self.response.offer([(shortened(name), name) for name in numbers], "".join(used[:1]))
        forms = response_forms(table[used[0]]) if used else {}
        if recipe and recipe.response not in forms.values():
            forms["as typed"] = recipe.response
        self.response_form.offer(forms.items(), recipe.response if recipe else "")
        ticked = recipe.forms if recipe else {}
        names = [
            each.name
            for each in table.columns
            if each.name in ticked or (each.name not in used and each.kind is not Kind.LABEL)
        ]
        self.list.offer(names, {name: form_words(table[name], ticked[name]) for name in ticked})
        self.list.setEnabled(recipe is not None)
        self.search.setVisible(len(names) > 2 * MOST_ROWS or bool(self.search.text()))
        present = len(recipe.interactions) if recipe else 0
        self.interactions.setText(
            f"Interactions ({present}) ▾" if present else "Add an interaction ▾"
        )
        self.interactions.setEnabled(len(ticked) > 1)

    def edit(self, what: str, change: Callable[[Recipe], Recipe]) -> None:
        if not self.recipe:
            return
        try:  # Writing out a “.” may pass the limit on a formula's length.
            parse(formula := change(self.recipe).formula)
        except PlumblineError as error:
            self.view.document.problem.emit(str(error))
        else:
            self._write(what, formula)

    def _write(self, what: str, formula: str) -> None:
        self.view.specify(what, replace(self.view.specification, formula=formula))

    def _type(self, formula: str) -> None:
        recipe_of(formula, self.table)
        self._write("Edit the formula", formula)

    def _pick_response(self, name: str) -> None:
        recipe = self.recipe or Recipe(quote_name(name))
        if not self.recipe or recipe.response_columns != (name,):
            self._write("Choose the response", recipe.with_response(name).formula)

    def _pick_response_form(self, response: str) -> None:
        self.edit("Transform the response", lambda recipe: replace(recipe, response=response))

    def _tick(self, name: str, ticked: bool) -> None:
        if ticked:
            self.edit(f"Add {name}", lambda recipe: recipe.with_form(name, (quote_name(name),)))
        else:
            self.edit(f"Remove {name}", lambda recipe: recipe.without(name))

    def _reform(self, name: str, form: Form) -> None:
        self.edit(f"Change the form of {name}", lambda recipe: recipe.with_form(name, form))

    def _fill_forms(self, menu: QMenu, name: str) -> None:
        chosen, model = self.table[name], self.view.model.result
        now = self.recipe.forms.get(name) if self.recipe else None
        for title, form in predictor_forms(chosen).items():
            _add(menu, title, form == now, partial(self._reform, name, form))
        variable = model.fit.design.variables.get(now[0]) if model and now else None
        fitted = (variable.levels or ()) if variable and now and is_category(chosen, now) else ()
        if levels := fitted or chosen.levels or ():
            menu.addSection("Reference level")
        for level in levels[:MOST_IN_MENU]:
            current = variable is not None and not variable.ordered and (level,) == fitted[:1]
            _add(menu, level, current, partial(self._reform, name, reference_form(chosen, level)))

    def _open_interactions(self) -> None:
        if not (recipe := self.recipe):
            return
        menu, names = QMenu(self), list(recipe.forms)[:MOST_IN_MENU]
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        present = {frozenset(each): each for each in recipe.interactions}
        for each in list(present.values())[:MOST_IN_MENU]:
            _add(menu, _crossed(each), True, partial(self._interact, each, False))
        menu.addSeparator()
        pairs = [pair for pair in combinations(names, 2) if frozenset(pair) not in present]
        menus = dict.fromkeys((first for first, _ in pairs), menu)
        if len(pairs) > MOST_PAIRS:
            menus = {name: menu.addMenu(literal(f"{shortened(name)} ×")) for name in menus}
        for pair in pairs:
            _add(menus[pair[0]], _crossed(pair), False, partial(self._interact, pair, True))
        menu.popup(self.interactions.mapToGlobal(self.interactions.rect().bottomLeft()))

    def _interact(self, names: tuple[str, ...], wanted: bool) -> None:
        if wanted:
            self.edit("Add an interaction", lambda recipe: recipe.with_interaction(names))
        else:
            self.edit("Remove an interaction", lambda recipe: recipe.without_interaction(names))


def _crossed(names: tuple[str, ...]) -> str:
    return " × ".join(shortened(name, 28) for name in names)


def _add(menu: QMenu, text: str, checked: bool, act: Callable[[], object]) -> None:
    action = menu.addAction(literal(shortened(text)), act)
    action.setCheckable(True)
    action.setChecked(checked)
