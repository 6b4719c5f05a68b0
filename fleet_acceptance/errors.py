"""The one error that users see as a message, without a traceback."""


class CannotJudge(Exception):
    """Bad input or a missing prerequisite: exit code 2."""
