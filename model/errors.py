"""The one error that reaches users."""


class PlumblineError(Exception):
    """Something the user can fix. The message is a plain sentence that names the cause."""
