"""Shortens a run's failures for people: one example of each, and who else has it."""

from collections import defaultdict

from fleet_acceptance.verdict import Row, Verdict

REHEARSAL = "This was a rehearsal against the sandbox. It cannot sign off a release."


def distinct_failures(record: Verdict) -> list[tuple[Row, str]]:
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in record.bad_rows():
        if not row.follows:
            likeness = (row.scenario, row.cause) if row.cause else (_without_subject(row),)
            groups[likeness].append(row)
    return [(first, _others(first, rest)) for first, *rest in groups.values()]


def some(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def _without_subject(row: Row) -> str:
    """An unreachable cluster gives one reason, whichever kind was being read."""
    return row.message.replace(row.cluster, "").split(": ", 1)[-1]


def _others(first: Row, rest: list[Row]) -> str:
    clusters = sorted({row.cluster for row in rest} - {first.cluster})
    scenarios = len({row.scenario for row in rest} - {first.scenario})
    return "; ".join(
        filter(None, (some(clusters), f"{scenarios} more scenarios" if scenarios else ""))
    )
