"""Refuses the mistakes in feature files that behave would pass without a word.

Each module yields one line for each mistake, which starts with the file and line.
"""

from collections.abc import Iterable

from fleet_acceptance import CannotJudge

_MAX_SHOWN = 20


def refuse(mistakes: Iterable[str]) -> None:
    """Stops the run if there is any mistake."""
    if found := list(dict.fromkeys(mistakes)):
        lines = ["Nothing was judged. Correct these mistakes in the features first:"]
        lines += found[:_MAX_SHOWN]
        if len(found) > _MAX_SHOWN:
            lines.append(f"and {len(found) - _MAX_SHOWN} more")
        raise CannotJudge("\n  ".join(lines))
