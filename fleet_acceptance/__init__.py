"""Acceptance suite for Rancher Turtles, CAAPF and Fleet."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fleet_acceptance.bdd.check import check

__all__ = ["check"]


def __getattr__(name: str) -> Any:
    """Only steps need `check`, and a command that runs none starts faster without it."""
    if name != "check":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from fleet_acceptance.bdd.check import check

    return check
