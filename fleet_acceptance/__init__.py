"""Acceptance suite for Rancher Turtles, CAAPF and Fleet."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fleet_acceptance.bdd.check import check

__all__ = ["CannotJudge", "check"]


class CannotJudge(Exception):
    """Bad input or a missing prerequisite. Users see its message, and the exit code is 2."""


def __getattr__(name: str) -> Any:
    """Only steps need `check`, and a command that runs none starts faster without it."""
    if name != "check":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from fleet_acceptance.bdd.check import check

    return check
