"""A class's marks as tables, for the window, the terminal and the files."""

import re
from collections import Counter
from collections.abc import Iterator

from model.labs.grading import Gradebook, Item, Mark, Student
from model.labs.lab import Form
from model.labs.marking import Verdict
from ui.text.grid import Grid
from ui.text.labs import answer_text, key_text, lab_title, prompt_text, step_title
from ui.text.numbers import MINUS, count, number, percent

SYMBOLS = {
    Verdict.RIGHT: "✓",
    Verdict.WRONG: "✗",
    Verdict.BLANK: "–",
    Verdict.GIVEN: "answered",
    Verdict.UNMARKED: "not marked",
}
COMMONEST = 3


def student_name(student: Student) -> str:
    return student.hand_in.name or student.hand_in.file


def roll(book: Gradebook, names: bool) -> list[tuple[str, Student]]:
    """Without names the order is random too, or the alphabet would give them away."""
    if names:
        return [(student_name(student), student) for student in book.students]
    shuffled = sorted(book.students, key=lambda student: student.hand_in.attempt.identity)
    return [(f"No. {place}", student) for place, student in enumerate(shuffled, 1)]


def _plain(value: float) -> str:
    return number(value, 10, grouped=False).replace(MINUS, "-")


def _answer(item: Item, mark: Mark) -> str:
    text = answer_text(item.step, mark.question, mark.work)
    return text.replace(MINUS, "-") if mark.question.form is Form.NUMBER else text


def _cells(item: Item, mark: Mark) -> tuple[str, ...]:
    # Empty points, where a zero would pass for a wrong answer.
    points = "" if mark.verdict is Verdict.UNMARKED else _plain(mark.points)
    return (*[points] * item.question.is_marked, str(mark.verdict), _answer(item, mark))


def marks_sheet(book: Gradebook) -> Grid:
    """Everything about each student, for the marks CSV."""
    header = ["name", "total", "out of", "not marked", "notes", "file", "handed in"]
    for item in book.items:
        parts = (*["points"] * item.question.is_marked, "result", "answer")
        header += [f"step {item.number} {part}" for part in parts]
    rows = [
        (
            student_name(student),
            _plain(student.total),
            _plain(book.out_of),
            str(student.unmarked),
            " ".join(student.notes),
            student.hand_in.file,
            student.hand_in.attempt.handed_in,
            *(
                cell
                for item, mark in zip(book.items, student.marks, strict=True)
                for cell in _cells(item, mark)
            ),
        )
        for student in book.students
    ]
    return Grid(tuple(header), tuple(rows), title="Marks")


def marks_grid(book: Gradebook, names: bool) -> Grid:
    steps = (
        f"Step {item.number}" + f" ({number(item.points)} pt)" * (item.points != 1)
        for item in book.items
    )
    rows = [
        (
            name,
            number(student.total),
            *(SYMBOLS[mark.verdict] for mark in student.marks),
            " ".join(student.notes),
        )
        for name, student in roll(book, names)
    ]
    return Grid(("Student", f"Out of {number(book.out_of)}", *steps, "Notes"), tuple(rows))


def _commonest(item: Item, marks: list[Mark]) -> str:
    """The wrong answers that were given most, or a poll's."""
    if item.question.form in (Form.TEXT, Form.LINE):
        return ""
    others = (mark for mark in marks if mark.verdict in (Verdict.WRONG, Verdict.GIVEN))
    tally = Counter(_answer(item, mark) for mark in others)
    listed = tally.most_common(COMMONEST if item.question.is_marked else None)
    return "; ".join(f"{answer} ({times})" for answer, times in listed)


def questions_grid(book: Gradebook) -> Grid:
    rows = []
    for index, item in enumerate(book.items):
        marks = [student.marks[index] for student in book.students]
        tally = Counter(mark.verdict for mark in marks)
        judged = len(marks) - tally[Verdict.UNMARKED]
        is_marked = item.question.is_marked and judged
        rows.append(
            (
                step_title(item.number, item.step),
                percent(tally[Verdict.RIGHT] / judged) if is_marked else "",
                *(str(tally[verdict]) for verdict in Verdict),
                key_text(item.key) if item.key else item.problem,
                _commonest(item, marks),
                prompt_text(item.question),
            )
        )
    counts = (verdict.capitalize() for verdict in Verdict)
    header = ("Step", "Share right", *counts, "Right answer", "Other answers", "Question")
    return Grid(header, tuple(rows), title="Questions")


def written_answers(book: Gradebook, names: bool) -> Iterator[tuple[Item, list[tuple[str, str]]]]:
    """Each free-text question, with who wrote what."""
    students = roll(book, names)
    for index, item in enumerate(book.items):
        if item.question.form is Form.TEXT:
            answers = ((name, _answer(item, each.marks[index])) for name, each in students)
            yield item, [(name, text) for name, text in answers if text]


def written_grid(book: Gradebook, names: bool) -> Grid:
    rows = [
        (step_title(item.number, item.step), name, text)
        for item, answers in written_answers(book, names)
        for name, text in answers
    ]
    return Grid(("Step", "Student", "Answer"), tuple(rows), 3, "Written answers")


def written_text(book: Gradebook, names: bool) -> str:
    parts = []
    for item, answers in written_answers(book, names):
        parts.append(f"{step_title(item.number, item.step).upper()}\n{item.question.prompt}")
        parts += [f"{name}: {text}" for name, text in answers] or ["Nobody answered."]
    return "\n\n".join(parts) or "This lab has no free-text question."


def set_aside_grid(book: Gradebook, names: bool) -> Grid:
    """A file's name is often a student's, and a reason quotes it."""
    rows = tuple(
        (each.file, each.reason)
        if names
        else ("(tick Show names)", re.sub("(?s)“.*”", "“…”", each.reason))
        for each in book.set_aside
    )
    return Grid(("File", "Why it was left out"), rows, 2, "Files left out")


def summary_text(book: Gradebook) -> str:
    students = book.students
    parts = [f"{lab_title(book.lab)}: {count(len(students), 'hand-in')} marked"]
    if students:
        mean = sum(student.total for student in students) / len(students)
        parts[0] += f", with a mean of {number(mean, 3)} out of {number(book.out_of)}"
    if book.set_aside:
        parts.append(f"{count(len(book.set_aside), 'file')} left out")
    return ". ".join(parts) + "."


def cautions(book: Gradebook) -> list[str]:
    """What the instructor must look at before trusting the totals."""
    tally = Counter(note for student in book.students for note in student.notes)
    return [f"{count(times, 'hand-in')}: {note}" for note, times in tally.items()]
