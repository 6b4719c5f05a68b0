"""One cause gives one failure: the rows that only follow from it point at it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from fleet_acceptance.checks.findings import Cause, explains
from fleet_acceptance.verdict import Row, Status


@dataclass
class Entry:
    """A row while its run is going."""

    row: Row
    cause: Cause | None = None
    # It failed before reaching its own rule.
    blocked: bool = False
    attachments: dict[str, str] = field(default_factory=dict)


def attribute(entries: Iterable[Entry]) -> None:
    failures: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.cause:
            failures["" if entry.cause is Cause.WRONG_MODE else entry.row.cluster].append(entry)
    for group in failures.values():
        group.sort(key=lambda entry: entry.blocked)
        for entry, root in [(entry, _root(entry, group)) for entry in group]:
            _point_at(entry, root)


def _root(entry: Entry, group: list[Entry]) -> Entry:
    """The earliest link of the chain. Among equals, the first that judged it as its own rule."""
    assert entry.cause
    for other in group:
        if other.cause and explains(other.cause, entry.cause):
            return _root(other, group)
    return next(
        other
        for other in group
        if other.cause is entry.cause and (entry.blocked or other.row.message == entry.row.message)
    )


def _point_at(entry: Entry, root: Entry) -> None:
    row = entry.row
    row.cause = str(root.cause)
    if root is entry:
        return
    row.follows = root.row.scenario
    pointer = f'{root.cause}: see "{root.row.scenario}".'
    if entry.blocked:
        row.status, row.message = Status.INCONCLUSIVE, f"Could not start. {pointer}"
    else:
        row.message += f"\nSame cause as another failure. {pointer}"
