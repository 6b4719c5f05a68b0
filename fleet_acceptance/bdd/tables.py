"""The table of a built-in step. A column that the step does not read is an error."""

import functools
from collections.abc import Callable
from typing import Any

from behave.model import Table
from behave.runner import Context

from fleet_acceptance import CannotJudge

_Step = Callable[..., None]


def with_table(
    *required: str,
    optional: tuple[str, ...] = (),
    read_row: Callable[[dict[str, str]], object] = dict,
) -> Callable[[_Step], _Step]:
    """Passes a step its table as `rows`, each through `read_row`. A dry run reads the table too."""
    needs = f"The step needs the columns {', '.join(required)}"
    if optional:
        needs += f", and may have {', '.join(optional)}"

    def read_table(table: Table | None) -> list[object]:
        if table is None or not table.rows:
            raise CannotJudge(f"The table has no rows. {needs}.")
        for heading in table.headings:
            if heading not in required + optional:
                raise CannotJudge(f"The column `{heading}` is unknown. {needs}.")
        for heading in required:
            if heading not in table.headings:
                raise CannotJudge(f"The column `{heading}` is missing. {needs}.")
        return [read_row({key: row.get(key, "") for key in required + optional}) for row in table]

    def decorate(function: _Step) -> _Step:
        @functools.wraps(function)
        def step(context: Context, **values: Any) -> None:
            function(context, rows=read_table(context.table), **values)

        step.read_table = read_table  # type: ignore[attr-defined]
        return step

    return decorate
