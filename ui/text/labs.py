"""Questions, answers and feedback in words."""

from model.labs.coursework import Coursework, Work
from model.labs.lab import Form, Lab, LabStep, Measure, Question
from model.labs.marking import AnswerKey, Verdict
from model.labs.playing import unanswered
from model.labs.quantities import SHARES
from model.lines.line import Line
from ui.text.blocks import Block, Heading, Paragraph, Tone
from ui.text.equations import equation
from ui.text.lines import above_minimum
from ui.text.losses import NAMES
from ui.text.numbers import count, number, typed_number
from ui.text.rows import shortened

MEASURES = {
    Measure.SLOPE: "Slope",
    Measure.INTERCEPT: "Intercept",
    Measure.COEFFICIENT: "A coefficient",
    Measure.STANDARD_ERROR: "A standard error",
    Measure.P_VALUE: "A p-value",
    Measure.R_SQUARED: "R²",
    Measure.ADJUSTED_R_SQUARED: "Adjusted R²",
    Measure.CORRELATION: "r",
    Measure.MSE: "MSE (÷ n)",
    Measure.RMSE: "RMSE (÷ n)",
    Measure.SSE: "SSE",
    Measure.SIGMA: "Residual standard error",
    Measure.ROWS: "Rows used",
    Measure.PREDICTION: "A prediction",
    Measure.FITTED: "A row's fitted value",
    Measure.RESIDUAL: "A row's residual",
    Measure.MEAN: "A mean",
    Measure.MEDIAN: "A median",
    Measure.SD: "A standard deviation",
}


def lab_title(lab: Lab) -> str:
    return shortened(" ".join(lab.title.split()), 100) or "Untitled lab"


def step_title(place: int, step: LabStep) -> str:
    return f"{place}. {shortened(' '.join(step.title.split())) or 'Untitled step'}"


def typed_answer(text: str, question: Question) -> float:
    """85% is 0.85 where the quantity is a share, and 85 where the data are in percent."""
    value = typed_number(text)
    return value / 100 if "%" in text and question.quantity.measure in SHARES else value


def line_text(step: LabStep, line: Line) -> str:
    terms = [("", line.intercept), (shortened(step.analysis.x), line.slope)]
    return equation(shortened(step.analysis.y), terms)


def line_task(question: Question) -> str:
    return (
        f"Place your line so that its {NAMES[question.loss]} is within "
        f"{number(question.within)}% of the minimum."
    )


def prompt_text(question: Question) -> str:
    task = line_task(question) if question.form is Form.LINE else ""
    return " ".join(filter(None, (question.prompt.strip(), task)))


def answer_text(step: LabStep, question: Question, work: Work) -> str:
    if question.form is Form.LINE:
        return line_text(step, work.line) if work.line else ""
    if question.form is Form.CHOICE:
        return question.option(work.choice) or ""
    if question.form is Form.NUMBER and work.number is not None:
        return number(work.number, 10, grouped=False)
    return work.text.strip()


def key_text(key: AnswerKey) -> str:
    """What counts as right."""
    question = key.question
    if question.form is Form.NUMBER:
        low, high = (number(key.value + side * key.slack, 6) for side in (-1, 1))
        return f"{number(key.value, 6)} (from {low} to {high})"
    if question.form is Form.LINE:
        most = number(key.value * (1 + question.within / 100), 6)
        return f"{NAMES[question.loss]} up to {most} (the minimum is {number(key.value, 6)})"
    return (question.is_marked and question.option(question.right)) or ""


def feedback_text(key: AnswerKey, work: Work) -> tuple[str, str]:
    """The verdict, and the rest. An answer that can still be changed is never given away."""
    question, verdict = key.question, key.verdict(work)
    missed = "✗ Not this time." if work.locked else "✗ Not yet. Try again."
    parts = []
    if key.study and work.line:
        parts.append(above_minimum(NAMES[question.loss], key.loss(work.line), key.value))
    elif verdict is Verdict.WRONG and work.locked:
        is_number = question.form is Form.NUMBER
        parts.append(f"The answer: {number(key.value) if is_number else key_text(key)}")
    if verdict is not Verdict.WRONG or work.locked:
        parts.append(question.explanation.strip())
    heading = {Verdict.RIGHT: "✓ Right.", Verdict.WRONG: missed}.get(verdict, "")
    return heading, "\n".join(filter(None, parts))


def progress_text(coursework: Coursework) -> str:
    asked = sum(step.question is not None for step in coursework.lab.steps)
    if not asked:
        return f"Step {coursework.index + 1} of {len(coursework.lab.steps)}"
    return f"{asked - len(unanswered(coursework))} of {count(asked, 'question')} answered"


def unanswered_text(coursework: Coursework) -> str:
    if not (steps := unanswered(coursework)):
        return "Every question has an answer."
    return f"Still to answer: step{'s' * (len(steps) > 1)} {', '.join(map(str, steps))}."


def hand_in_blocks(coursework: Coursework, pictures: dict[str, list[Block]]) -> list[Block]:
    """A student's work as a report, without marks. `pictures` are by step key."""
    attempt = coursework.attempt
    assert attempt
    blocks: list[Block] = [Heading(lab_title(coursework.lab), 1)]
    byline = filter(None, (attempt.name.strip(), progress_text(coursework)))
    blocks.append(Paragraph(" · ".join(byline), Tone.NOTE))
    for place, step in enumerate(coursework.lab.steps, 1):
        work = attempt.work(step)
        blocks.append(Heading(step_title(place, step)))
        if step.text.strip():
            blocks.append(Paragraph(step.text.strip(), Tone.NOTE))
        if question := step.question:
            answer = answer_text(step, question, work) or "(none)"
            blocks.append(Paragraph(prompt_text(question)))
            name = "Locked answer" if work.locked else "Answer"
            blocks.append(Paragraph(f"{name}: {answer}", Tone.EQUATION))
        blocks += pictures.get(step.key, [])
    return blocks
