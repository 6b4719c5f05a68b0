"""A step's table."""

from behave.runner import Context


def rows_of(context: Context) -> list[dict[str, str]]:
    return [dict(row.items()) for row in context.table or ()]
