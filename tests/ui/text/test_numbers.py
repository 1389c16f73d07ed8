import numpy as np
import pytest

from model.errors import PlumblineError
from model.table import Kind
from ui.text.numbers import date, number, typed_number, typed_value


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2334523.47, "2,334,523"),
        (-0.0123456, "−0.01235"),
        (9.99996, "10"),
        (1.3166e-109, "1.317e−109"),
        (2.5e15, "2.5e15"),
        (-0.0, "0"),
        (float("nan"), "–"),
    ],
)
def test_numbers_read_well(value, text):
    assert number(value) == text


def test_what_is_shown_can_be_typed_back():
    random = np.random.default_rng(0)
    for value in random.normal(size=500) * 10.0 ** random.integers(-30, 30, 500):
        assert typed_number(number(value, 6, grouped=False)) == pytest.approx(
            value, rel=1e-5, abs=0
        )


@pytest.mark.parametrize(
    "text",
    ["1234.5", " 1 234,5", "1,234.5", "1.234,5", "$1'234.50", "+1.2345e3", "2469/2", "1234,5%"],
)
def test_the_usual_spellings_of_a_number(text):
    assert typed_number(text) == 1234.5


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1,234", "1_0", "1,2,3", "1/0", "two"])
def test_what_is_unclear_or_no_number_is_refused(text):
    with pytest.raises(PlumblineError):
        typed_number(text)


def test_a_currency_sign_shows_that_a_comma_marks_thousands():
    assert typed_number("$9,585") == typed_number("£9,585") == 9585


def test_dates_are_days_since_1970():
    """R: as.numeric(as.Date("2024-02-29")) is 19782."""
    assert date(19782) == "2024-02-29"
    assert typed_value(date(19782.75), Kind.DATE) == 19782.75
