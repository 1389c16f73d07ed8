"""plumbline install-desktop."""

from argparse import ArgumentParser, Namespace

from ui.files.desktop_entry import install_desktop_entry, remove_desktop_entry


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take it out again")


def run(namespace: Namespace) -> int:
    if namespace.remove:
        print(
            "\n".join(f"Removed {path}" for path in remove_desktop_entry()) or "Nothing to remove."
        )
    else:
        print("\n".join(f"Wrote {path}" for path in install_desktop_entry()))
    return 0
