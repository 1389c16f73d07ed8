"""What the simulations find, in words."""

from model.choices.simulate import Shape, Truth
from model.regression.distributions import t_critical
from model.regression.fit import Fit
from model.simulating.random_pairs import Extremes
from model.simulating.resampling import Bootstrap, Shuffles
from ui.text.grid import Grid
from ui.text.numbers import count, number, percent

SHAPE_NOTICE = {
    Shape.STRAIGHT: "Each sample gives another line. They pile up around the true one.",
    Shape.CURVED: "The truth bends, so no line is right, and the intervals miss too often.",
    Shape.FANNING: "The slopes still centre on the truth, but the intervals run a bit short.",
}


def extremes_sentence(extremes: Extremes, cutoff: float) -> str:
    if not extremes.count:
        return "No x is that extreme. Drag the cut-off towards 0."
    high, way = ("lowest", "above") if cutoff < 0 else ("highest", "below")
    return (
        f"In {percent(extremes.nearer, 2)} of the {count(extremes.count, 'pair')} with the {high} "
        f"x, y lies {way} x."
    )


def truth_text(truth: Truth) -> str:
    return (
        f"intercept {number(truth.intercept, 10)}, slope {number(truth.slope, 10)}, "
        f"noise {number(truth.noise, 10)} and a {truth.shape} shape"
    )


def _digits(low: float, high: float) -> int:
    """Enough to tell an interval's ends apart."""
    digits = 4
    while digits < 15 and 0 < high - low < max(abs(low), abs(high)) * 10.0 ** (2 - digits):
        digits += 1
    return digits


def interval_text(low: float, high: float) -> str:
    digits = _digits(low, high)
    return f"{number(low, digits)} to {number(high, digits)}"


def bootstrap_notes(bootstrap: Bootstrap) -> str:
    if not bootstrap.upright:
        return ""
    return (
        f"Left out {count(bootstrap.upright, 'resample')} in which every row had the same x, "
        "which gives no slope."
    )


def shuffle_sentence(shuffles: Shuffles) -> str:
    total = len(shuffles.slopes)
    found = f"{shuffles.as_steep:,}" if shuffles.as_steep else "None"
    least = "" if shuffles.as_steep else " That is the smallest p that so many shuffles can give."
    return f"{found} of {total:,} shuffles gave a slope at least as steep, up or down.{least}"


def bootstrap_grid(fit: Fit, bootstrap: Bootstrap, level: float) -> Grid:
    """The bootstrap beside the formulas that it stands in for."""
    slope, error = float(fit.coefficients[1]), float(fit.standard_errors[1])
    reach = t_critical(level, fit.df_residual) * error
    columns = (
        (slope, bootstrap.standard_error, *bootstrap.interval(level)),
        (slope, error, slope - reach, slope + reach),
    )
    digits = _digits(*columns[0][2:])
    rows = tuple(
        (name, *(number(value, 4 if name == "Standard error" else digits) for value in values))
        for name, *values in zip(("Slope", "Standard error", "From", "To"), *columns, strict=True)
    )
    return Grid(("", "Bootstrap", "t formula"), rows, title=f"{percent(level)} interval")
