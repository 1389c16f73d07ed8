"""The form in which a column enters a model, in a few words."""

from model.expression.syntax import quote_name
from model.modelling.recipe import AS_IT_IS, Form, predictor_forms, reference_of
from model.table import Column


def form_words(column: Column, form: Form) -> str:
    if column.is_numeric and form == (quote_name(column.name),):
        return AS_IT_IS
    if (level := reference_of(column, form)) is not None:
        return f"reference: {level}"
    named = (title for title, each in predictor_forms(column).items() if set(each) == set(form))
    return next(named, " + ".join(form) or "as typed")
