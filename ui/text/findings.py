"""The words and tables that the app writes about a model for a report."""

from dataclasses import replace

from model.analysis import Hidden
from model.current_model import current_specification
from model.errors import PlumblineError
from model.lines.study import study_of
from model.regression.fit import Fit, fit_model
from model.report import Finding, Topic
from model.specification import Loss
from model.table import Table
from ui.text.blocks import Block, Bullets, Paragraph, Tone
from ui.text.comparisons import describe_model
from ui.text.equations import equation, fit_equation
from ui.text.lines import above_minimum
from ui.text.numbers import number
from ui.text.report import Drawn
from ui.text.sentences import coefficient_sentences
from ui.text.tables import coefficient_grid, glance_grid

MOST_SENTENCES = 12
LONGEST_EQUATION = 40
METHODS = {Loss.ABSOLUTE: "least absolute residuals", Loss.LOGCOSH: "least log-cosh loss"}


class Findings:
    """Keeps its latest fit, since a report's findings mostly share one."""

    def __init__(self, hidden: frozenset[Hidden]) -> None:
        self._hidden = hidden
        self._fit: Fit | None = None

    def draw(self, finding: Finding, table: Table) -> Drawn:
        if finding.topic is Topic.YOUR_LINE:
            return self._your_line(finding, table)
        if Hidden.BEST_FIT in self._hidden:
            raise PlumblineError("The lab keeps the best fit hidden for now.")
        if Hidden.SENTENCES in self._hidden and finding.topic is Topic.SENTENCES:
            raise PlumblineError("The lab keeps the sentences hidden for now.")
        specification, fit = current_specification(finding.analysis), self._fit
        if not fit or (fit.table, fit.specification) != (table, specification):
            fit = self._fit = fit_model(table, specification)
        blocks = _blocks(finding.topic, fit)
        return Drawn(blocks, fit.nobs, fit.notes, formula=describe_model(specification))

    def _your_line(self, finding: Finding, table: Table) -> Drawn:
        analysis = finding.analysis
        study = study_of(table, analysis.x, analysis.y)
        bowl = study.bowl
        line = study.checked(analysis.line.yours or bowl.flat)
        told = f"Its MSE (÷ n) is {number(bowl.mse(line), 5)}, and its RMSE is "
        told += f"{number(bowl.rmse(line), 5)}."
        if Hidden.BEST_FIT not in self._hidden:
            told += f" {above_minimum('MSE', bowl.mse(line), bowl.least_mse)}"
        text = equation(analysis.y, [("", line.intercept), (analysis.x, line.slope)])
        blocks = (Paragraph(text, Tone.EQUATION), Paragraph(told))
        return Drawn(blocks, bowl.rows, study.fit.notes)


def _blocks(topic: Topic, fit: Fit) -> tuple[Block, ...]:
    if topic is Topic.COEFFICIENTS:
        return (coefficient_grid(fit),)
    if topic is Topic.FIT:
        return (replace(glance_grid(fit), title="How well the model fits"),)
    if topic is Topic.SENTENCES:
        sentences = [sentence for _, sentence in coefficient_sentences(fit)]
        if (more := len(sentences) - MOST_SENTENCES) > 0:
            sentences[MOST_SENTENCES:] = [f"The other {more:,} are read in the same way."]
        return (Bullets(tuple(sentences)),)
    method = METHODS.get(fit.specification.loss, "least squares")
    if len(fit.names) > LONGEST_EQUATION:
        return (Paragraph(f"The fit by {method} has {len(fit.names):,} coefficients."),)
    return Paragraph(f"The fit by {method} is"), Paragraph(fit_equation(fit), Tone.EQUATION)
