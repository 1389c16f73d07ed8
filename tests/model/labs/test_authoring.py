from dataclasses import replace

import pytest

from model.analysis import Workspace
from model.errors import PlumblineError
from model.labs.lab import Form, Question
from model.labs.writing import check_playable, check_ready, with_options
from model.steps import Filter
from tests.classroom import LAB, TABLE, VIEW, edited


@pytest.mark.parametrize(
    ("lab", "why"),
    [
        (replace(LAB, steps=()), "no steps"),
        (edited("sign", options=("One",)), "Step 2 .* from 2 to 12 options"),
        (edited("sign", options=("One", "One")), "the same"),
        (edited("line", analysis=replace(VIEW, workspace=Workspace.EXPLORE)), "Fit a line"),
        (edited("why", analysis=replace(VIEW, x="gone")), "Step 4 .* no column"),
        (edited("why", analysis=replace(VIEW, steps=(Filter("gone > 1"),))), "Step 4 .*gone"),
    ],
)
def test_a_lab_that_students_could_not_do_says_why(lab, why):
    with pytest.raises(PlumblineError, match=why):
        check_ready(TABLE, lab)


def test_a_step_that_is_there_twice_is_damage():
    with pytest.raises(PlumblineError, match="damaged"):
        check_playable(replace(LAB, steps=LAB.steps * 2))


@pytest.mark.parametrize(
    ("text", "right"),
    [("a\nb\nc", 1), ("z\n\na\n b ", 2), ("b\na", 0), ("a\nbb", 1), ("a", None)],
)
def test_the_right_option_is_followed_through_edits(text, right):
    question = Question(Form.CHOICE, options=("a", "b"), right=1)
    assert with_options(question, text).right == right
