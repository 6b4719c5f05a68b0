"""The table of a built-in step. A column that the step does not read is an error."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from behave.model import Table
from behave.runner import Context

from fleet_acceptance import CannotJudge

_Step = Callable[..., None]


@dataclass(frozen=True)
class Columns:
    required: tuple[str, ...]
    optional: tuple[str, ...]

    def mistake_in(self, table: Table | None) -> str:
        """Returns what is wrong with `table`, or an empty string."""
        needs = f"The step needs the columns {', '.join(self.required)}"
        if self.optional:
            needs += f", and may have {', '.join(self.optional)}"
        if table is None or not table.rows:
            return f"the table has no rows. {needs}."
        for heading in table.headings:
            if heading not in self.required + self.optional:
                return f"the column `{heading}` is unknown. {needs}."
        for heading in self.required:
            if heading not in table.headings:
                return f"the column `{heading}` is missing. {needs}."
        return ""


def with_table(*required: str, optional: tuple[str, ...] = ()) -> Callable[[_Step], _Step]:
    """Passes a step its table as `rows`, a list of dicts. A dry run checks the columns too."""
    columns = Columns(required, optional)

    def decorate(function: _Step) -> _Step:
        @functools.wraps(function)
        def step(context: Context, **values: Any) -> None:
            if mistake := columns.mistake_in(context.table):
                raise CannotJudge(f"In the step's table, {mistake}")
            rows = [
                {name: row.get(name, "") for name in required + optional} for row in context.table
            ]
            function(context, rows=rows, **values)

        step.columns = columns  # type: ignore[attr-defined]
        return step

    return decorate


def rows_of(context: Context) -> list[dict[str, str]]:
    return [dict(row.items()) for row in context.table or ()]
