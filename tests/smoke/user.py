"""What someone does at Plumbline's window. Each step waits for a sign that it has worked."""

import json
import subprocess
from zipfile import ZipFile

import numpy as np

from tests.smoke import sights
from tests.smoke.desktop import HEIGHT, wait_for

PNG = b"\x89PNG"
EXPORTS = (
    *("Plot as PNG", "Plot as SVG", "Plot as PDF", "Copy plot"),
    *("Coefficients as CSV", "Results for each row as CSV", "Everything as JSON"),
    *("Copy coefficient table", "Add to report", "Report as HTML", "Report as PDF"),
    "Show the code",
)
"""The Export menu, in order."""


def saved_project(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))["project"]


class User:
    def __init__(self, desktop, command, home):
        self.desktop, self.keys, self.type = desktop, desktop.keys, desktop.type
        self._command, self._home, self._errors = command, home, home / "stderr.txt"
        self._app = None

    def launch(self, file=None):
        with self._errors.open("a") as errors:
            self._app = subprocess.Popen(
                [*self._command, *filter(None, [file])],
                cwd=self._home,
                env=self.desktop.environment,
                stderr=errors,
            )
        self.see(file or "Plumbline")
        if not file:
            self.see_main_button()

    def quit(self):
        self.keys("ctrl+q")
        wait_for("the app to end", lambda: self._app.poll() is not None)
        assert self._app.returncode == 0

    def kill(self):
        if self._app:
            self._app.kill()
            self._app.wait()

    def faults(self):
        """The app's log of faults, and any traceback that it printed instead."""
        logged = "".join(log.read_text() for log in self._home.rglob("plumbline.log"))
        printed = self._errors.read_text() if self._errors.exists() else ""
        return logged + printed * ("Traceback" in printed)

    def wait_for(self, what, look):
        """Gives up at once if the app has failed."""

        def checked():
            assert self._app.poll() is None, f"The app ended. {self._errors.read_text()}"
            assert not self.faults(), self.faults()
            return look()

        return wait_for(what, checked)

    def see(self, title):
        self.wait_for(f"the window “{title}”", lambda: self.desktop.title().startswith(title))

    def see_main_window(self):
        self.wait_for("the main window", lambda: self.desktop.title().endswith("– Plumbline"))

    def see_plot(self):
        """Asks for a copy until there is one. From then on the plot's commands are enabled."""

        def copied():
            self.keys("ctrl+shift+c")
            return self.desktop.clipboard("image/png").startswith(PNG)

        self.desktop.copy("no plot yet")
        self.wait_for("a plot", copied)
        self.desktop.clipboard("TARGETS")  # The app answers after the layout and painting it owes.
        assert not sights.shows_problem(self.desktop.picture())

    def open_menu(self, key):
        """Until a menu has been painted, Qt can forget which item the keys have reached."""
        desktop = self.desktop
        windows, picture = desktop.windows(), desktop.picture()
        self.keys(key)
        self.wait_for("the menu", lambda: desktop.windows() - windows)
        self.wait_for("the menu's items", lambda: (desktop.picture() != picture).mean() > 0.005)

    def choose(self, menu_key, place):
        """An item with no key of its own, counted from 0 among those that are enabled."""
        self.open_menu(f"alt+{menu_key}")
        self.keys(*["Down"] * (place + 1), "Return")

    def choose_export(self, item):
        self.choose("e", EXPORTS.index(item))

    def answer(self, dialog, text):
        self.see(dialog)
        self.keys("ctrl+a")
        self.type(text)
        self.keys("Return")

    def write(self, dialog, name):
        """Answers a file dialog. The app puts a file in place only once it is whole."""
        self.answer(dialog, name)
        self.wait_for(name, (self._home / name).exists)
        return self._home / name

    def export(self, item, name):
        self.choose_export(item)
        path = self.write("Export", name)
        self.see_main_window()
        return path

    def exported_json(self, name="fit.json"):
        return json.loads(self.export("Everything as JSON", name).read_text("utf-8"))

    def open(self, name):
        self.keys("ctrl+o")
        self.answer("Open", name)
        self.see(name)

    def save_as(self, name):
        self.keys("ctrl+shift+s")
        path = self.write("Save the", name)
        self.see(f"{name} –")
        return path

    def save_until(self, path, what, holds):
        """The saved project is the one place outside the window that says where the user is."""

        def saved():
            self.keys("ctrl+s")
            return holds(saved_project(path))

        self.wait_for(what, saved)

    def see_main_button(self, below=0):
        """`below` is a share of the screen's height."""

        def find():
            place = sights.lowest_button(self.desktop.picture())
            return place if place and place[1] > below * HEIGHT * self.desktop.scale else None

        return self.wait_for("the main button", find)

    def click_main_button(self, below=0):
        self.desktop.click(*self.see_main_button(below))

    def _handles(self):
        return sights.handles(self.desktop.picture(), self.desktop.scale)

    def see_handles(self):
        """Left, middle and right, once two looks agree."""

        def steady():
            first, second = self._handles(), self._handles()
            return first if len(first) == 3 and np.array_equal(first, second) else None

        return self.wait_for("your line's three handles", steady)

    def drag(self, handle, to):
        """Lets go only when the one handle that is drawn during a drag is under the pointer."""

        def follows():
            found = self._handles()
            return len(found) == 1 and abs(found[0] - to).max() <= 1.5 * self.desktop.scale

        self.desktop.move(*handle)
        self.desktop.press()
        for place in np.linspace(handle, to, 5)[1:]:
            self.desktop.move(*place)
        self.wait_for("the handle to be under the pointer", follows)
        self.desktop.release()
        return self.see_handles()
