import math
from dataclasses import replace

import numpy as np
import pytest

from model.labs.coursework import Work
from model.labs.grading import HandIn, grade
from model.labs.lab import Form, LabStep, Measure, Quantity, Question
from model.labs.marking import Verdict, answer_key
from model.lines.line import Line
from model.specification import Loss
from model.steps import Filter
from model.table import number_column
from tests.classroom import LAB, RIGHT, TABLE, VIEW, WRONG, attempt_of, edited
from ui.files.lab_files import table_digest


def hand_in(name="Student 1", works=RIGHT, lab=LAB, file="a", **more):
    return HandIn(file, lab, attempt_of(name, works, **more))


def book_of(*hand_ins, lab=LAB, table=TABLE):
    return grade(lab, table, table_digest(table), hand_ins)


def verdicts(student):
    return [str(mark.verdict) for mark in student.marks]


def test_right_wrong_and_blank_work():
    book = book_of(hand_in("C", ()), hand_in("b", WRONG), hand_in("A"))
    assert [(each.hand_in.name, each.total) for each in book.students] == [
        ("A", 4),
        ("b", 0),
        ("C", 0),
    ]
    assert book.out_of == 4
    assert verdicts(book.students[1]) == ["wrong", "wrong", "wrong", "no answer"]
    assert verdicts(book.students[2]) == ["no answer"] * 4


@pytest.mark.parametrize(
    ("tolerance", "in_percent", "given", "right"),
    [
        (5, True, 0.63, True),
        (5, True, 0.57, True),
        (5, True, 0.631, False),
        (0.1, False, 0.5, True),
        (0.1, False, 0.701, False),
        (0, False, 0.6, True),
        (5, True, -0.6, False),
        (5, True, math.nan, False),
        (5, True, math.inf, False),
    ],
)
def test_the_tolerance_includes_its_ends(tolerance, in_percent, given, right):
    step = edited("slope", tolerance=tolerance, in_percent=in_percent).steps[0]
    assert (answer_key(TABLE, step).verdict(Work("", number=given)) is Verdict.RIGHT) == right


@pytest.mark.parametrize(
    ("loss", "least", "each"),
    # The least absolute loss is quantreg's: rq(y ~ x) has a mean absolute residual of 0.6.
    [(Loss.SQUARED, 0.48, np.square), (Loss.ABSOLUTE, 0.6, np.abs)],
)
def test_a_line_is_right_just_when_its_loss_is_near_enough(loss, least, each):
    key = answer_key(TABLE, edited("line", loss=loss, within=20.0).steps[2])
    random, seen = np.random.default_rng(1), set()
    for height, slope in random.normal((4, 0.6), 0.2, (300, 2)):
        line = Line(height, slope, 3.0)
        right = each(TABLE["y"].values - line.at(TABLE["x"].values)).mean() <= 1.2 * least
        assert (key.verdict(Work("", line=line)) is Verdict.RIGHT) == right
        seen.add(right)
    assert seen == {True, False}
    for wild in (1e308, math.inf, math.nan):
        assert key.verdict(Work("", line=Line(wild, -wild, wild))) is Verdict.WRONG


def test_nothing_in_a_hand_ins_copy_of_the_lab_earns_a_mark():
    lenient = edited("slope", tolerance=1e9, points=100.0)
    lenient = edited("line", edited("sign", lenient, right=1), within=1e9)
    (student,) = book_of(hand_in(works=WRONG, lab=lenient)).students
    assert student.total == 0
    assert "Step 2 has another right answer" in student.notes[0]


@pytest.mark.parametrize("choice", [-1, 2, 10**18])
def test_an_option_that_does_not_exist_is_no_answer(choice):
    (student,) = book_of(hand_in(works=(Work("sign", choice=choice),))).students
    assert verdicts(student)[1] == "no answer"


INTERCEPT = Quantity(Measure.INTERCEPT)


@pytest.mark.parametrize(
    ("lab", "at", "verdict", "note"),
    [
        (edited("slope", tolerance=9.0, hint="Look."), 0, "right", None),
        (edited("slope", prompt="What is the slope?"), 0, "right", "worded differently"),
        (edited("slope", quantity=INTERCEPT), 0, "wrong", "another right answer"),
        (edited("slope", quantity=INTERCEPT, prompt="a?"), 0, "not marked", "different question"),
        (edited("slope", form=Form.TEXT), 0, "not marked", "another kind"),
        (edited("slope", analysis=VIEW.with_pair("y", "x")), 0, "not marked", "other data"),
        (
            edited("line", analysis=replace(VIEW, steps=(Filter("x > 1"),))),
            2,
            "not marked",
            "other data",
        ),
        (edited("line", loss=Loss.ABSOLUTE), 2, "not marked", "different question"),
        (edited("sign", options=("Falling", "Rising"), right=1), 1, "right", None),
        (edited("sign", options=("Level", "Falling")), 1, "not marked", "no longer offers"),
        (edited("slope", quantity=Quantity(Measure.COEFFICIENT)), 0, "not marked", "Pick one"),
    ],
)
def test_a_lab_edited_after_it_was_handed_out_says_so(lab, at, verdict, note):
    (student,) = book_of(hand_in(), lab=lab).students
    assert verdicts(student)[at] == verdict
    assert [note in each for each in student.notes] == [True] * bool(note)


def test_steps_are_matched_by_key_when_moved_added_or_removed():
    new = LabStep("new", VIEW, question=Question(Form.NUMBER))
    (student,) = book_of(hand_in(), lab=replace(LAB, steps=(new, *LAB.steps[:0:-1]))).students
    assert verdicts(student) == ["not marked", "answered", "right", "right"]
    assert student.unmarked == 1


def test_other_data_marks_nothing_and_draws_no_line():
    table = TABLE.with_column(number_column("y", [2, 4, 5, 4, 5.001]))
    (student,) = book_of(hand_in(), table=table).students
    assert verdicts(student) == ["not marked"] * 3 + ["answered"]
    assert not student.lines


def test_the_latest_version_of_one_students_work_counts():
    book = book_of(
        hand_in(file="new", handed_in="2027-01-02"),
        hand_in(file="old", works=WRONG, handed_in="2027-01-01"),
        hand_in(file="copy", handed_in="2027-01-02"),
        hand_in("", file="draft", identity="by Student 1"),
    )
    assert [each.total for each in book.students] == [4]
    assert {each.file: each.reason for each in book.set_aside} == {
        "copy": "It is a duplicate of “new”.",
        "old": "It is an earlier version of “new”.",
        "draft": "It is an earlier version of “new”.",
    }


def test_namesakes_and_sharers_of_a_file_are_all_marked_and_noted():
    book = book_of(
        hand_in("Student 1", identity="a"),
        hand_in("student  1", identity="b"),
        hand_in("Student 2", identity="c"),
        hand_in("Student 3", identity="c"),
    )
    notes = [" ".join(each.notes) for each in book.students]
    assert ["same name" in each for each in notes] == [True, True, False, False]
    assert ["copy of the same" in each for each in notes] == [False, False, True, True]
