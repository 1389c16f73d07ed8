"""What a report holds when the user leaves the choice to the app."""

from dataclasses import replace

from model.analysis import Analysis, Hidden, Workspace
from model.choices.model import Diagnostic
from model.preparing.renaming import Renaming
from model.report import Exhibit, Finding, Item, Report, Topic, Writing
from model.steps import Rename, Step
from ui.qt.document import Snapshot
from ui.text.diagnostics import TITLES
from ui.text.report import Data

DIAGNOSTICS = (Diagnostic.RESIDUALS, Diagnostic.QQ, Diagnostic.SCALE, Diagnostic.LEVERAGE)


def model_plot(analysis: Analysis) -> Exhibit:
    return Exhibit(analysis.at_view(Workspace.MODEL, "fit"), "Model plot")


def diagnostics(analysis: Analysis) -> list[Item]:
    choices = replace(analysis.model, diagnostic=Diagnostic.ALL, residuals_against=None)
    checking = replace(analysis.at_view(Workspace.MODEL, "check"), model=choices)
    return [Exhibit(checking, TITLES[kind], half=True) for kind in DIAGNOSTICS]


def your_line(analysis: Analysis) -> list[Item]:
    """With the best fit beside it, unless a lab hides that."""
    line = replace(analysis.line, show_best=True, probe=None)
    drawing = replace(analysis, line=line).at_view(Workspace.LINE, "yours")
    return [Finding(analysis, Topic.YOUR_LINE), Exhibit(drawing, "Scatterplot")]


def comparison(analysis: Analysis) -> list[Item]:
    """Nothing until a model has been kept."""
    comparing = analysis.at_view(Workspace.MODEL, "compare")
    return [Exhibit(comparing, "Comparison", is_plot=False)] * bool(analysis.model.kept)


def offered(analysis: Analysis) -> dict[str, list[Item]]:
    """What can be added without going to its view."""
    return {
        "Equation": [Finding(analysis, Topic.EQUATION)],
        "Coefficients": [Finding(analysis, Topic.COEFFICIENTS)],
        "What the coefficients say": [Finding(analysis, Topic.SENTENCES)],
        "Measures of fit": [Finding(analysis, Topic.FIT)],
        "Plot of the model": [model_plot(analysis)],
        "Diagnostic plots": diagnostics(analysis),
        "Models compared": comparison(analysis),
        "Prediction": [
            Exhibit(analysis.at_view(Workspace.MODEL, "predict"), "Prediction", is_plot=False)
        ],
        "Your line": your_line(analysis),
        "Plot of the data": [Exhibit(analysis.at_view(Workspace.EXPLORE, "plot"), "Plot")],
    }


def whole_report(analysis: Analysis, hidden: frozenset[Hidden] = frozenset()) -> tuple[Item, ...]:
    items: list[Item] = []
    if analysis.line.yours or Hidden.BEST_FIT in hidden:
        items += [Writing("Your line", heading=True), *your_line(analysis)]
    if Hidden.BEST_FIT not in hidden:
        topics = [Topic.COEFFICIENTS, Topic.SENTENCES, Topic.FIT]
        if Hidden.SENTENCES in hidden:
            topics.remove(Topic.SENTENCES)
        items += [Writing("Model", heading=True), Finding(analysis, Topic.EQUATION)]
        items += [model_plot(analysis), *(Finding(analysis, topic) for topic in topics)]
        items += [Writing("Diagnostics", heading=True), *diagnostics(analysis)]
        if compared := comparison(analysis):
            items += [Writing("Other models", heading=True), *compared]
    return tuple(items)


def with_steps(report: Report, steps: tuple[Step, ...]) -> Report:
    """Every result on these steps, following any column that they rename."""

    def renewed(item: Item) -> Item:
        if isinstance(item, Writing):
            return item
        analysis = item.analysis
        before, after = (
            [step for step in listed if isinstance(step, Rename)]
            for listed in (analysis.steps, steps)
        )
        for step in reversed(before):
            analysis = Renaming(step.name, step.column).choices(analysis)
        for step in after:
            analysis = Renaming(step.column, step.name).choices(analysis)
        return replace(item, analysis=replace(analysis, steps=steps))

    return replace(report, items=tuple(map(renewed, report.items)))


def data_of(snapshot: Snapshot) -> Data:
    project = snapshot.project
    source = project.source
    return Data(
        source.name,
        len(source.table),
        len(source.table.columns),
        source.reading.summary,
        project.analysis.steps,
        len(snapshot.prepared.table),
        source.reading.notes + snapshot.prepared.notes,
    )
