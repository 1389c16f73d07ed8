"""Labs: the menu, the start page's cards and the side panel. What is slow loads on first use."""

from functools import partial

from ui.files.project import HAND_IN_SUFFIX, LAB_SUFFIX
from ui.files.shipped_labs import SHIPPED_LABS
from ui.qt.commands import always
from ui.qt.labs.desk import Desk, load_for_student
from ui.qt.start_page import Card
from ui.qt.window import Window


def install(window: Window) -> None:
    desk, menu = Desk(window), window.commands.menus["Lab"]
    add = window.commands.add
    window.opener.loaders |= dict.fromkeys((LAB_SUFFIX, HAND_IN_SUFFIX), load_for_student)
    cards = [Card(lab.title, lab.about, partial(desk.start, lab)) for lab in SHIPPED_LABS]
    window.start_page.add_section("Or do a lab, in about 20 minutes", cards)

    for lab in SHIPPED_LABS:
        add(menu, lab.title, partial(desk.start, lab), when=always)
    add(menu, "&Open a lab or hand-in…", desk.ask_lab, when=always)
    menu.addSeparator()
    add(menu, "&Next step", partial(desk.turn, 1), "F8", partial(desk.can_turn, 1))
    add(menu, "&Previous step", partial(desk.turn, -1), "Shift+F8", partial(desk.can_turn, -1))
    add(menu, "Go to the lab's pane&l", desk.focus_panel, "F7", desk.has_lab)
    add(menu, "Swap the panel and the &columns", desk.swap_panel, "Shift+F7", desk.has_lab)
    add(menu, "Chec&k or lock your answer", desk.submit, "Ctrl+Return; Ctrl+Enter", desk.is_playing)
    add(menu, "&Hand in…", desk.hand_in, "Ctrl+Shift+H", desk.is_students)
    add(menu, "Export your work as a &report…", desk.export_report, when=desk.is_students)
    menu.addSeparator()
    add(menu, "&Write a lab on this data", desk.write_lab, when=desk.can_write)
    editing, grading = menu.addMenu("&Edit"), menu.addMenu("&Grade hand-ins")
    add(editing, "A lab &file…", desk.ask_to_edit, when=always)
    add(grading, "For &this lab…", desk.grade_open_lab, when=desk.is_authors)
    add(grading, "For a lab &file…", desk.ask_to_grade, when=always)
    editing.addSeparator()
    grading.addSeparator()
    for lab in SHIPPED_LABS:
        add(editing, f"{lab.title} (a copy)", partial(desk.edit_copy, lab), when=always)
        add(grading, f"{lab.title}…", partial(desk.grade, lab.path), when=always)
