"""plumbline fit: a file and a formula in, a summary and exports out."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from model.errors import PlumblineError
from model.regression.fit import Fit, fit_model
from model.regression.loss import NO_MINIMISER
from model.regression.prediction import predict
from model.specification import Errors, Loss, Specification
from ui import cli_reading
from ui.files.atomic import refuse_data_file
from ui.files.reading import read_file
from ui.files.source import ReadOptions, Source
from ui.text import tables
from ui.text.json_results import json_text, results
from ui.text.predictions import predict_notes, split_pairs, typed_table, unobserved_notes
from ui.text.summary import summary_text

_GRIDS = {
    "anova": (tables.anova_grid, "the analysis of variance"),
    "vif": (tables.vif_grid, "variance inflation factors"),
    "correlation": (tables.correlation_grid, "the correlation matrix"),
}
_OUTPUTS = {
    "coefficients": ("F.csv", "the coefficient table"),
    "augment": ("F.csv", "each row with its fitted value, residual and influence"),
    "plot": ("F.png|svg|pdf", "the model over its data"),
    "report": ("F.html|pdf", "a whole report"),
    "script": ("F.R|py", "R or Python code that gives the same fit"),
}


def _level(typed: str) -> float:
    try:
        level = float(typed.removesuffix("%").replace(",", "."))
    except ValueError:
        level = 0
    level /= 100 if typed.endswith("%") or level >= 50 else 1
    if not 0 < level < 1:
        raise ArgumentTypeError("the level must lie between 0 and 1, like 0.95")
    return level


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a data file or a project")
    add("formula", metavar="FORMULA", help='in the notation of R, like "y ~ x + group"')
    add = parser.add_argument_group("the model").add_argument
    add("--where", action="append", default=[], metavar="EXPR", help="use only these rows")
    add("--weights", default="", metavar="COLUMN", help="weighted least squares")
    add("--level", type=_level, default=0.95, help="of every interval (default: 0.95)")
    errors, losses = list(map(str, Errors)), [str(x) for x in Loss if x not in NO_MINIMISER]
    add("--se", type=str.lower, choices=errors, default=errors[0], help="the standard errors")
    add("--loss", type=str.lower, choices=losses, default=losses[0], help="what to minimise")
    add = parser.add_argument_group("what to print").add_argument
    add("--json", action="store_true", help="strict JSON at full precision, not the summary")
    add("--at", action="append", default=[], metavar="x=1.5,group=a", help="predict (repeatable)")
    for name, (_, what) in _GRIDS.items():
        add(f"--{name}", action="store_true", help=f"add {what}")
    add = parser.add_argument_group("files to write").add_argument
    for name, (example, what) in _OUTPUTS.items():
        add(f"--{name}", type=Path, metavar=example, help=what)
    cli_reading.add_arguments(parser)


def _check_outputs(namespace: Namespace) -> None:
    """Before any work, so that a slip in the last option doesn't leave half of the files."""
    seen = set()
    for name, (example, _) in _OUTPUTS.items():
        if (path := getattr(namespace, name)) is None:
            continue
        refuse_data_file(path, str(namespace.file))
        endings = [f".{ending}" for ending in example.removeprefix("F.").split("|")]
        if len(endings) > 1 and path.suffix.lower() not in map(str.lower, endings):
            raise PlumblineError(f"The file for --{name} must end in {' or '.join(endings)}.")
        if not os.path.isdir(path.parent):
            raise PlumblineError(f"Can't write “{path}”: there is no folder “{path.parent}”.")
        if (target := os.path.realpath(path)) in seen:
            raise PlumblineError(f"“{path}” is given for two outputs. Give each its own name.")
        seen.add(target)


def _source(path: Path, options: ReadOptions) -> Source:
    """A data file's table, or a project's after its steps."""
    if path.suffix.lower() != ".plumb":  # Spelled here, since ui.files.project is slow to import.
        return read_file(path, options)
    from model.preparing.preparation import prepare
    from ui.files.project_file import read_project

    if options != ReadOptions():
        raise PlumblineError("A project holds its table already read, so it takes no such option.")
    project = read_project(path)
    prepared, reading = (
        prepare(project.source.table, project.analysis.steps),
        project.source.reading,
    )
    reading = replace(reading, notes=(*reading.notes, *prepared.notes))
    return replace(project.source, table=prepared.table, reading=reading, path=str(path))


def _specification(namespace: Namespace, source: Source) -> Specification:
    weights, filters = namespace.weights, namespace.where
    return Specification(
        namespace.formula,
        filters[0] if len(filters) == 1 else " & ".join(f"({each})" for each in filters),
        weights if weights in source.table else weights.strip("`"),
        namespace.level,
        Errors(namespace.se),
        Loss(namespace.loss),
    )


def _write_files(namespace: Namespace, source: Source, fit: Fit) -> list[str]:
    """Returns notes on any file written that wasn't asked for by name."""
    if namespace.coefficients:
        from ui.files.exports import write_coefficients

        write_coefficients(fit, namespace.coefficients, source.path)
    if namespace.augment:
        from ui.files.exports import write_augment

        write_augment(fit, namespace.augment, data_file=source.path)
    if namespace.plot:
        from ui.qt.offscreen import write_plot

        write_plot(source, fit, namespace.plot)
    if namespace.report:
        from ui.qt.offscreen import write_report

        write_report(source, fit.specification, namespace.report)
    if namespace.script:
        from ui.files.scripts import write_script

        if note := write_script(source, (), fit.specification, namespace.script).note:
            return [note]
    return []


def run(namespace: Namespace) -> int:
    _check_outputs(namespace)
    source = _source(namespace.file, cli_reading.options(namespace))
    fit = fit_model(source.table, _specification(namespace, source))
    notes = [*source.reading.notes, *fit.notes, *unobserved_notes(fit)]
    prediction = None
    if namespace.at:
        new = typed_table(fit, [split_pairs(text, source.table) for text in namespace.at])
        prediction = predict(fit, new)
        notes += predict_notes(fit, namespace.at, new, prediction)
    notes += _write_files(namespace, source, fit)
    chosen = [name for name in _GRIDS if getattr(namespace, name)]
    if namespace.json:
        sys.stdout.write(json_text(results(fit, notes, prediction, chosen)))
        return 0
    grids = [_GRIDS[name][0](fit) for name in chosen]
    grids += tables.prediction_grids(fit, namespace.at, prediction) if prediction else []
    sys.stdout.write(summary_text(fit, grids, list(dict.fromkeys(notes))))
    return 0
