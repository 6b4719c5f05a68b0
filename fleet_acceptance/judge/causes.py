"""One cause gives one failure: the rows that only follow from it point at it."""

import dataclasses
import re
from dataclasses import dataclass

from msgspec.structs import replace

from fleet_acceptance.checks.findings import Cause, Finding
from fleet_acceptance.verdict import Row, Status

Fault = tuple[Cause, str]
# An age grows while a run goes, and the fault stays the same.
_AGE = re.compile(r"\b[\d.]+[smhd] ago")


def fault_of(finding: Finding) -> Fault:
    return finding.cause, _AGE.sub("", finding.text)


@dataclass(frozen=True)
class Failure:
    # What the step found, and what to say if its row is the one to report the root cause.
    symptom: str
    report: str
    root: Fault
    is_the_root: bool
    # It failed before reaching its own rule.
    blocked: bool = False
    # Every root cause behind it in words, starting with `root`.
    faults: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        return self.report.partition("\n")[0].rstrip(":")

    def joined_by(self, later: "Failure") -> "Failure":
        """What a later step found, if it has a cause of its own."""
        if not (new := [each for each in later.faults if each not in self.faults]):
            found_it = later.is_the_root and later.root == self.root
            return dataclasses.replace(self, is_the_root=True) if found_it else self
        also = f"\nAlso: {later.symptom if later.is_the_root else later.headline}"
        faults = (*self.faults, *new)
        return dataclasses.replace(
            self, symptom=self.symptom + also, report=self.report + also, faults=faults
        )


def attribute(rows: list[tuple[Row, Failure | None]]) -> list[Row]:
    """The reporter is the first row that found the root itself, under its own rule."""
    failed = [(row, failure) for row, failure in rows if failure]
    reporters: dict[Fault, Row] = {}
    for row, failure in sorted(failed, key=lambda each: (not each[1].is_the_root, each[1].blocked)):
        reporters.setdefault(failure.root, row)
    return [
        _attributed(row, failure, reporters[failure.root]) if failure else row
        for row, failure in rows
    ]


def _attributed(row: Row, failure: Failure, reporter: Row) -> Row:
    cause = str(failure.root[0])
    faults = list(failure.faults)
    if row is reporter:
        return replace(row, cause=cause, message=failure.report, faults=faults)
    where = f" for {reporter.cluster}" * (reporter.cluster != row.cluster)
    pointer = f'{cause}: see "{reporter.scenario}"{where}.'
    row = replace(
        row, cause=cause, follows=reporter.scenario, follows_cluster=reporter.cluster, faults=faults
    )
    if failure.blocked:
        return replace(row, status=Status.INCONCLUSIVE, message=f"Could not start. {pointer}")
    return replace(row, message=f"{failure.symptom}\nSame cause as another failure. {pointer}")
