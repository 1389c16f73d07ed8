"""With a real keyboard and mouse on X11."""

from functools import partial

import pytest
from pytest import approx

from model.analysis import Workspace
from tests.smoke import cars, sights
from tests.smoke.desktop import HEIGHT, WIDTH
from tests.smoke.user import saved_project
from ui.qt.workspaces import TITLES, views_of


@pytest.fixture
def at_cars(user, home):
    user.launch(cars.write_cars(home))
    user.see_plot()
    return user


def test_each_kind_of_file_opens(user, home):
    user.launch()
    for number, name in enumerate(cars.WRITERS):
        user.open(cars.write_cars(home, name))
        user.see_plot()
        cars.check_estimates(user.exported_json(f"fit{number}.json"))
    user.quit()


def test_pasted_cells_and_a_sample_open(user):
    user.launch()
    user.choose("s", 3)
    user.see("mtcars.csv")
    user.see_plot()
    cars.check_estimates(user.exported_json("sample.json"))
    user.desktop.copy(cars.CARS.to_csv(sep="\t", index=False))
    user.keys("ctrl+v")
    user.see("Pasted cells")
    user.see_plot()
    cars.check_estimates(user.exported_json("pasted.json"))


@pytest.mark.parametrize("scale", [1, 2])
def test_a_line_dragged_onto_the_best_fit_is_exported_saved_and_reopened(at_cars, home):
    user = at_cars
    left, _, right = user.see_handles()
    user.click_main_button()
    best = user.wait_for(
        "the best fit", lambda: sights.best_fit(user.desktop.picture(), left[0], right[0])
    )
    left, *_ = user.see_handles()
    *_, right = user.drag(left, (left[0], best(left[0])))
    dropped = user.drag(right, (right[0], best(right[0])))
    line = user.exported_json()["your.line"]
    # A pixel is worth about 0.08 of y.
    assert [line["intercept"], line["slope"]] == approx(cars.ESTIMATES, abs=0.25)
    misses = cars.CARS.y - line["intercept"] - line["slope"] * cars.CARS.x
    assert line["mse"] == approx((misses**2).mean())

    user.save_as("mine.plumb")
    user.quit()
    (home / "cars.csv").unlink()
    user.launch("mine.plumb")
    user.see_plot()
    assert user.see_handles()[0] == approx(dropped[0], abs=2)
    reopened = user.exported_json("reopened.json")
    assert reopened["your.line"] == line
    cars.check_estimates(reopened)
    user.quit()


def test_every_format_is_exported(at_cars):
    user = at_cars
    for item, name, check in (
        ("Plot as PNG", "plot.png", cars.check_png),
        ("Plot as SVG", "plot.svg", cars.check_svg),
        ("Plot as PDF", "plot.pdf", cars.check_pdf),
        ("Coefficients as CSV", "coefficients.csv", cars.check_coefficients),
        ("Results for each row as CSV", "rows.csv", cars.check_rows),
        ("Report as HTML", "report.html", cars.check_html),
        ("Report as PDF", "report.pdf", cars.check_pdf),
    ):
        check(user.export(item, name))
    user.choose_export("Copy coefficient table")
    user.wait_for("the copied table", lambda: b"37.285" in user.desktop.clipboard())
    for name, check in (("code.R", cars.check_r_script), ("code.py", cars.check_python_script)):
        user.choose_export("Show the code")
        user.see("The code")
        user.click_main_button(below=0.7)
        check(user.write("Save the script", name))
        user.see("The code")
        user.keys("Escape")
        user.see_main_window()
    user.quit()


def is_at(workspace, view, project):
    analysis = project["analysis"]
    key = analysis["view"] or views_of(workspace)[0].key
    return (analysis["workspace"], key) == (workspace, view.key)


def test_every_view_shows(at_cars):
    user = at_cars
    path = user.save_as("views.plumb")
    for number, workspace in enumerate(TITLES, 1):
        for place, view in enumerate(views_of(workspace)):
            user.keys("ctrl+Tab" if place else f"ctrl+{number}")
            user.save_until(path, view.title, partial(is_at, workspace, view))
            if workspace is Workspace.REPORT:
                user.click_main_button()
                user.save_until(path, "the whole report", lambda saved: saved["report"]["items"])
            else:
                user.see_plot()
    user.quit()


def test_help_and_the_dialogs_open(at_cars):
    user = at_cars
    for keys, title in (
        ("F1", "Plumbline help"),
        ("ctrl+f", "Filter rows"),
        ("ctrl+shift+n", "New column"),
        (None, "How the file was read"),
    ):
        if keys:
            user.keys(keys)
        else:
            user.desktop.click(WIDTH - 40, HEIGHT - 12)  # The end of the status line.
        user.see(title)
        user.keys("Escape")
        user.see_main_window()
    user.open_menu("alt+l")
    user.keys("w", "ctrl+s")
    assert saved_project(user.write("Save the lab", "new.plumblab"))["coursework"]
    user.see("new.plumblab –")
    user.keys("ctrl+n")
    user.see("Measurements")
    user.quit()


def test_a_lab_is_played_handed_in_and_graded(user, home, plumbline):
    user.launch()
    user.choose("l", 1)
    user.see("diamonds")
    user.see_plot()
    *_, right = user.see_handles()
    user.drag(right, right - (0, 120))
    user.keys("ctrl+Return", "ctrl+shift+h")
    user.answer("Hand in", "Student 1")
    hand_in = user.write("Save the hand-in", "mine.plumbwork")
    user.see("mine.plumbwork –")
    attempt = saved_project(hand_in)["coursework"]["attempt"]
    assert attempt["name"] == "Student 1"
    assert attempt["works"][0]["locked"]
    assert attempt["works"][0]["line"]["slope"] > 0
    user.keys("F8")
    user.save_until(hand_in, "the next step", lambda saved: saved["analysis"]["view"] == "map")
    user.quit()

    (home / "in").mkdir()
    (home / "in" / hand_in.name).write_bytes(hand_in.read_bytes())
    user.launch(hand_in.name)
    user.see_plot()
    user.open_menu("alt+l")
    user.open_menu("g")
    user.keys("Down", "Down", "Return")
    user.answer("The folder of hand-ins", "in")
    user.see("Marks: What")
    plumbline("grade", "what-best-means", "in")
    (marks,) = home.glob("in/*/marks.csv")
    assert "Student 1" in marks.read_text("utf-8-sig")
