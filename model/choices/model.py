"""The choices made in the Model workspace."""

from dataclasses import dataclass, field
from enum import StrEnum

from model.specification import Specification


class Diagnostic(StrEnum):
    ALL = "all"
    RESIDUALS = "residuals"
    HISTOGRAM = "histogram"
    QQ = "qq"
    SCALE = "scale"
    LEVERAGE = "leverage"


class Detail(StrEnum):
    COEFFICIENTS = "coefficients"
    INTERVALS = "intervals"
    ANOVA = "anova"
    VIF = "vif"
    CORRELATIONS = "correlations"


class Scheme(StrEnum):
    FOLDS = "folds"
    SPLITS = "splits"


@dataclass(frozen=True)
class Holdout:
    """How rows are kept back from a fit to measure its predictions."""

    scheme: Scheme = Scheme.FOLDS
    folds: int = 5
    repeats: int = 20
    share: float = 0.2
    """Of the rows, held out in each random split."""
    seed: int = 1


@dataclass(frozen=True)
class Setting:
    """The value of one column in a prediction: a number, or the name of a level."""

    column: str
    value: float | str


@dataclass(frozen=True)
class ModelChoices:
    specification: Specification | None = None
    """None until the user changes it: y ~ x from the analysis."""
    along: str = ""
    """The predictor across the plot; empty for the first that holds numbers."""
    by: str | None = None
    """The predictor with a line for each value; empty for one line, None to let it be picked."""
    confidence_band: bool = True
    prediction_band: bool = False
    adjusted: bool = False
    """Whether each point is moved to where it would be with the other predictors held."""
    own_units: bool = False
    """Whether logs and roots are undone in the plot."""
    detail: Detail = Detail.COEFFICIENTS
    diagnostic: Diagnostic = Diagnostic.ALL
    residuals_against: str | None = None
    """A column; empty for the row number, None for the fitted values."""
    settings: tuple[Setting, ...] = ()
    """Columns that aren't named here are held at typical values."""
    kept: tuple[Specification, ...] = ()
    shared_rows: bool = False
    """Whether models are compared on only the rows that all of them can use."""
    holdout: Holdout = field(default_factory=Holdout)
