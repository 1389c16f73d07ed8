"""What each statistic means, in a sentence and a formula."""

import re
from dataclasses import dataclass

# Three lines each: the names a label may use (the first is the heading), a sentence, a formula.
_TEXT = """
Residual | Residuals | your residual | best residual
How far a point lies above (+) or below (−) the line.
residual = y − ŷ

Errors | Error | Unseen errors
How far a point lies from the true line. Only a simulation can show it.
error = y − true mean

Fitted value | fitted | your fitted | best fitted | Prediction | fit
The value of y that the line or model gives for a row.
ŷ = intercept + slope × x

Intercept | (Intercept)
The line's height where x is 0, which may be far from any data.
best intercept = ȳ − slope × x̄

Slope
How much the line rises for each 1 added to x.
best slope = r × s_y / s_x

SSE | Sum of squares | deviance | Sum Sq
The sum of squared errors: square every residual and add them up.
SSE = Σ (y − ŷ)²

MSE | Mean squared error
The mean squared error: the average area of the residuals' squares. It divides by n.
MSE = SSE / n

RMSE | Root mean squared error
The root mean squared error: the size of a typical miss, in y's own units. It divides by n.
RMSE = √(SSE / n)

Held-out RMSE
The size of a typical miss on rows that the model was not fitted to.
√(mean of (y − ŷ)² over the held-out rows)

Folds
The rows are cut into k parts, and each part is predicted from a fit to the others.
held-out RMSE over all k parts

Residual standard error | sigma | Residual SE
Estimates the spread of the errors about the true line. It divides by the degrees of freedom.
s = √(SSE / (n − number of coefficients))

Degrees of freedom | df | df.residual | Residual df
How many rows' worth of information is left once the coefficients are estimated.
df = n − number of coefficients

Estimate | Coefficient
The value of a coefficient that makes the loss smallest.
least squares: b = (XᵀX)⁻¹ Xᵀy

Standard error | Std. error | SE
How much an estimate would vary from one sample to another.
slope of a line: SE = s / √Σ (x − x̄)²

Robust standard errors | Standard errors
HC0 to HC3 allow the spread of the errors to differ from row to row.
(XᵀX)⁻¹ Xᵀ diag(residual²) X (XᵀX)⁻¹, with a small-sample correction in HC1 to HC3

t | t value
How many standard errors an estimate lies from zero.
t = estimate / standard error

p | p-value | p value
If there were truly no association, the chance of a t or F at least this far out.
p = P(|T| ≥ |t|) with the residual degrees of freedom

Confidence interval | interval | low | high | from | to | Confidence level | Confidence band
A range built so that, over many samples, the stated share of such ranges hold the true value.
estimate ± t* × standard error

Prediction interval | Prediction band
A range for the y of one new row. It is wider than the confidence interval for the mean.
ŷ ± t* × √(s² + SE(ŷ)²)

Correlation | r
How closely the points follow a straight line, from −1 through 0 to +1.
r = Σ (x − x̄)(y − ȳ) / ((n − 1) s_x s_y)

R² | R-squared
The share of y's variation around its mean (around 0 with no intercept) that the fit accounts for.
R² = 1 − SSE / Σ (y − ȳ)²

Adjusted R²
R² with a penalty for each coefficient, for comparing models of different sizes.
1 − (1 − R²)(n − 1) / df

F | F statistic | F value | Nested F test
Whether a set of terms lowers the SSE by more than chance would.
F = (drop in SSE / terms added) / (SSE / df)

Mean square | Mean Sq
A sum of squares for each of its degrees of freedom.
sum of squares / df

Log-likelihood | logLik
How probable the data are under the model with normal errors, on a log scale.
−n/2 × (log(2π × SSE / n) + 1)

AIC
Weighs fit against size. Lower is better, among models of the same y on the same rows.
AIC = −2 log-likelihood + 2 (number of coefficients + 1)

BIC
Like AIC, with a stiffer penalty for size.
BIC = −2 log-likelihood + log(n) × (number of coefficients + 1)

VIF | Variance inflation | GVIF
How many times an estimate's variance is inflated by its overlap with the other predictors.
VIF = 1 / (1 − R² of this predictor on the others)

Widens errors by
How many times wider overlap with the other predictors makes a standard error.
√VIF

Leverage
How unusual a row's predictors are, and so how hard it can pull the fit.
h = the row's entry on the diagonal of X (XᵀX)⁻¹ Xᵀ

Standardised residual
A residual in units of its own standard error.
residual / (s √(1 − h))

Studentised residual
A standardised residual whose s is estimated without that row.
residual / (s₍ᵢ₎ √(1 − h))

Cook's distance
How far all the fitted values would move if this row were left out.
standardised residual² × h / ((1 − h) × number of coefficients)

Weights
A row with twice the weight counts twice as much in the loss.
minimise Σ w (y − ŷ)²

Loss
One number for how wrong a line is. The best line depends on which loss you choose.
the mean over rows of a penalty on each residual

Absolute loss | Mean absolute error
The average size of the residuals. Far points count for less than under squared loss.
mean of |y − ŷ|

Log-cosh loss
Like squared loss for small residuals and absolute loss for large ones.
mean of log(cosh(y − ŷ))

Mean
The balance point of the values, and the guess with the least MSE.
ȳ = Σ y / n

Median
The middle value, and the guess with the least absolute loss.
half of the values lie on each side

Quartile | Lower quartile | Upper quartile
A quarter of the values lie below the lower quartile, and a quarter above the upper.
the sorted value at place 1 + (n − 1) × ¼ or ¾

Standard deviation | SD
The typical distance of the values from their mean.
s_y = √(Σ (y − ȳ)² / (n − 1))

Conditional mean | Conditional means
The mean of y among the rows in one bin or category of x.
Σ y in the bin / rows in the bin

Regression to the mean | Their mean x | Their mean y | r × their mean x
Pairs picked for an extreme x have a y that is, on average, only r times as extreme.
in standard deviations: expected y = r × x

Coverage
The share of samples whose interval held the true value.
intervals that hold it / samples

Bootstrap interval
The middle range of the slopes from resampling the rows with replacement.
at 95%: the 2.5th to the 97.5th percentile of the resampled slopes

Shuffle test
How often a slope this steep turns up once y is shuffled, which breaks any link with x.
p = (1 + shuffles at least as steep) / (1 + shuffles)
"""


@dataclass(frozen=True)
class Entry:
    names: tuple[str, ...]
    sentence: str
    formula: str


GLOSSARY = tuple(
    Entry(tuple(names.split(" | ")), sentence, formula)
    for names, sentence, formula in (block.split("\n") for block in _TEXT.strip().split("\n\n"))
)
_BY_NAME = {name.casefold(): entry for entry in GLOSSARY for name in entry.names}


def explanation(term: str) -> str:
    """The sentence and formula for a label such as “95% interval” or “MSE (÷ n)”, or nothing."""
    bare = re.sub(r"^[\d.]+%\s*|\s+\(.*\)$|:$", "", term).casefold()
    entry = _BY_NAME.get(bare)
    return f"{entry.sentence}\n{entry.formula}" if entry else ""
