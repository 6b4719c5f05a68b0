"""One cause gives one failure: the rows that only follow from it point at it."""

import dataclasses
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from fleet_acceptance.checks.findings import Cause, Finding, listing
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report.verdict import ALSO_FAILING, Row, Status

Fault = tuple[Cause, str]
MAX_ALIKE = 5
# An age grows while a run goes, and the fault stays the same.
_AGE = re.compile(r"\b[\d.]+[smhd] ago")


class _Sign(NamedTuple):
    cluster: str
    words: str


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
    # What was seen with the root cause, and may be seen with another.
    errors: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    held_by: tuple[str, ...] = ()
    # Further root causes that its report states.
    also: tuple[Fault, ...] = ()
    # How many links of the import come before the one that it breaks.
    depth: int = 0
    # The root cause and its latest evidence, each on one line.
    gist: str = ""
    quote: str = ""

    @property
    def headline(self) -> str:
        return self.report.partition("\n")[0].rstrip(":")

    def joined_by(self, later: "Failure") -> "Failure":
        """What a later step found, if it has a cause of its own."""
        if not (new := [each for each in later.faults if each not in self.faults]):
            found_it = later.is_the_root and later.root == self.root
            return dataclasses.replace(self, is_the_root=True) if found_it else self
        also = f"\nAlso: {later.symptom if later.is_the_root else later.headline}"
        return dataclasses.replace(
            self,
            symptom=self.symptom + also,
            report=self.report + also,
            faults=(*self.faults, *new),
            also=(*self.also, *[later.root] * later.is_the_root),
        )


def attribute(rows: list[tuple[Row, Failure | None]]) -> list[Row]:
    """The reporter is the first row that found the root itself, under its own rule."""
    failed = [(row, failure) for row, failure in rows if failure]
    reporters: dict[Fault, tuple[Row, Failure]] = {}
    for row, failure in sorted(failed, key=lambda each: (not each[1].is_the_root, each[1].blocked)):
        reporters.setdefault(failure.root, (row, failure))
    roots = {(row.scenario, row.cluster): failure.root for row, failure in failed}
    reports = _Reports(roots).of(list(reporters.values()))

    def attributed(row: Row, failure: Failure) -> Row:
        reporter = reporters[failure.root][0]
        return reports[failure.root] if row is reporter else _following(row, failure, reporter)

    return [attributed(row, failure) if failure else row for row, failure in rows]


class _Reports:
    """Roots with a sign in common are one failure, which the earliest link reports."""

    def __init__(self, roots: dict[tuple[str, str], Fault]) -> None:
        self._roots = roots
        self._rows: dict[Fault, Row] = {}
        self._leaders: dict[_Sign, Fault] = {}
        self._stated_by: dict[Fault, Row] = {}
        self._alike: dict[Fault, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def of(self, reporters: list[tuple[Row, Failure]]) -> dict[Fault, Row]:
        def turn(each: tuple[Row, Failure]) -> tuple[bool, bool, int]:
            return each[0].cluster != MANAGEMENT, bool(each[1].held_by), each[1].depth

        for row, failure in sorted(reporters, key=turn):
            self._rows[failure.root] = self._report(row, failure)
        return {root: self._with_the_alike(root, row) for root, row in self._rows.items()}

    def _report(self, row: Row, failure: Failure) -> Row:
        if leader := self._stated_by.get(failure.root):
            return _following(row, failure, leader)
        if sign := self._shared_sign(row, failure):
            return self._join(row, failure, self._leaders[sign], sign.words)
        for peer in failure.held_by:
            root = self._roots.get((row.scenario, peer))
            if root in self._rows and not self._rows[root].follows:
                return self._join(row, failure, root, f"the cluster {peer}")
        return self._lead(row, failure)

    def _shared_sign(self, row: Row, failure: Failure) -> _Sign | None:
        """Within one scenario, the reports already put alike failures together."""
        for sign in (*_signs(failure, MANAGEMENT), *_signs(failure, row.cluster)):
            if sign in self._leaders and self._rows[self._leaders[sign]].scenario != row.scenario:
                return sign
        return None

    def _lead(self, row: Row, failure: Failure) -> Row:
        for sign in _signs(failure, row.cluster):
            self._leaders.setdefault(sign, failure.root)
        self._stated_by.update(dict.fromkeys(failure.also, row))
        return _with_its_faults(row, failure)

    def _join(self, row: Row, failure: Failure, root: Fault, words: str) -> Row:
        leader = self._rows[root]
        is_told = failure.quote in f"{leader.message} {failure.gist}"
        evidence = "" if is_told else f" Evidence: {failure.quote}"
        self._alike[root][words].append(f"{failure.gist.rstrip('.')}.{evidence}")
        message = f"{failure.report}\n{ALSO_FAILING} {words}: {_see(row, leader)}"
        return _pointing(replace(_with_its_faults(row, failure), joined=True), leader, message)

    def _with_the_alike(self, root: Fault, row: Row) -> Row:
        alike = self._alike.get(root, {}).items()
        lists = (listing(f"{ALSO_FAILING} {words}", each, MAX_ALIKE) for words, each in alike)
        return replace(row, message="\n".join([row.message, *lists]))


def _signs(failure: Failure, cluster: str) -> list[_Sign]:
    """Flaws are the management cluster's. Two workload clusters may each have their own error."""
    errors = (_Sign(cluster, each) for each in failure.errors)
    return [*(_Sign(MANAGEMENT, each) for each in failure.flaws), *errors]


def _following(row: Row, failure: Failure, reporter: Row) -> Row:
    pointer = f"{failure.root[0]}: {_see(row, reporter)}"
    message = f"{failure.symptom}\nSame cause as another failure. {pointer}"
    if failure.blocked:
        row, message = replace(row, status=Status.INCONCLUSIVE), f"Could not start. {pointer}"
    return _pointing(_with_its_faults(row, failure), reporter, message)


def _with_its_faults(row: Row, failure: Failure) -> Row:
    cause, faults = str(failure.root[0]), list(failure.faults)
    return replace(row, cause=cause, faults=faults, message=failure.report)


def _pointing(row: Row, reporter: Row, message: str) -> Row:
    return replace(
        row, follows=reporter.scenario, follows_cluster=reporter.cluster, message=message
    )


def _see(row: Row, reporter: Row) -> str:
    where = f" for {reporter.cluster}" * (reporter.cluster != row.cluster)
    return f'see "{reporter.scenario}"{where}.'
