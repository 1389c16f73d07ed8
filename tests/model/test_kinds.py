from datetime import date

import numpy as np
import pytest

from model.errors import PlumblineError
from model.kinds import change_kind, guess_kind
from model.table import Kind, number_column, text_column

NAN = float("nan")


def cells(column):
    return [column.cell(at) for at in range(len(column))]


def days(*parts):
    return (date(*parts) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("column", "kind"),
    [
        (number_column("x", [0, 1, NAN, 1]), Kind.BINARY),
        (number_column("x", [0, 1] * 1000 + [2]), Kind.CONTINUOUS),
        (number_column("x", [1, 2, 1]), Kind.CONTINUOUS),
        (number_column("x", [1, 1]), Kind.CONTINUOUS),
        (text_column("x", ["a", "b", None]), Kind.BINARY),
        (text_column("x", "abcab"), Kind.UNORDERED),
        (text_column("x", "abcd"), Kind.LABEL),
        (text_column("x", "abcdefghijklmaa"), Kind.LABEL),
    ],
)
def test_guesses(column, kind):
    assert guess_kind(column) is kind


def test_numbers_become_levels_in_their_own_order_and_come_back():
    numbers = number_column("x", [10, 2, NAN, 0.1, 2])
    levels = change_kind(numbers, Kind.ORDERED)
    assert levels.levels == ("0.1", "2", "10")
    assert cells(change_kind(levels, Kind.CONTINUOUS)) == cells(numbers)


def test_dates_become_levels_and_come_back():
    dates = number_column("when", [2, 3.5, NAN], Kind.DATE)
    levels = change_kind(dates, Kind.LABEL)
    assert cells(levels) == ["1970-01-03", "1970-01-04 12:00:00", None]
    assert cells(change_kind(levels, Kind.DATE)) == cells(dates)


def test_numbers_as_dates_say_how_they_were_taken():
    years = change_kind(number_column("x", [1999, NAN]), Kind.DATE)
    assert cells(years) == [days(1999, 1, 1), None]
    assert "1 January" in years.notes[0]
    assert cells(change_kind(number_column("x", [20240229]), Kind.DATE)) == [days(2024, 2, 29)]


def test_text_as_numbers_names_what_is_lost_or_counted():
    scale = change_kind(text_column("x", ["1", "3+", "2", "3+"]), Kind.CONTINUOUS)
    assert cells(scale) == [1, None, 2, None]
    assert "“3+”" in scale.notes[0]
    answer = change_kind(text_column("x", ["yes", "no"], Kind.BINARY), Kind.CONTINUOUS)
    assert cells(answer) == [1, 0]
    assert "no = 0, yes = 1" in answer.notes[0]


@pytest.mark.parametrize(
    ("column", "kind", "cause"),
    [
        (number_column("x", [1, 2, 3]), Kind.BINARY, "it has 3"),
        (number_column("x", [1e12]), Kind.DATE, "too large"),
        (number_column("x", np.arange(200_000)), Kind.UNORDERED, "200,000"),
        (text_column("x", "abc"), Kind.CONTINUOUS, "text such as “a”"),
        (text_column("x", "abc"), Kind.DATE, "can't be dates"),
    ],
)
def test_changes_that_make_no_sense(column, kind, cause):
    with pytest.raises(PlumblineError, match=cause):
        change_kind(column, kind)


def test_a_date_in_doubt_stays_in_doubt():
    dates = number_column("when", [2, 3], Kind.DATE)
    doubtful = dates.with_values(dates.values, refusal="Day or month?")
    for kind in set(Kind) - {Kind.DATE}:
        with pytest.raises(PlumblineError, match="Day or month"):
            change_kind(doubtful, kind)


def test_only_the_rows_that_a_filter_kept_count():
    kept = number_column("x", [5, 7, 9, 5]).take(np.array([0, 1, 3]))
    assert cells(change_kind(kept, Kind.BINARY)) == ["5", "7", "5"]
