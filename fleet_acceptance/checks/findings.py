"""What a check reports, and how checks combine."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from fleet_acceptance.kube.mirror import NotKept, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.cluster import Cluster, Deleted, NotApplicable
from fleet_acceptance.model.links import Link

# An object, or the kind of one that is missing.
Concerned: TypeAlias = Resource | type[Resource]
Identity: TypeAlias = tuple[str, Link, str]


@dataclass(frozen=True)
class Finding:
    """One problem that a check saw. A waiver covers a whole finding, so it never lists two."""

    link: Link
    # What it is about, such as a node or a label. It must not change while the problem lasts.
    subject: str
    # One sentence.
    text: str
    # Its objects on the management cluster, and on the workload cluster. Evidence comes from them.
    about: tuple[Concerned, ...] = ()
    inside: tuple[Concerned, ...] = ()
    # The product that should have acted.
    controller: str = ""
    # When the problem began, if a timestamp shows that.
    since: float | None = None
    # The reason, if the check itself saw one.
    because: str = ""
    # Empty for the cluster that is being judged. MANAGEMENT for what several clusters share.
    cluster: str = ""
    # Waiting cannot undo it.
    final: bool = False
    # Why the rest of the step has no answer. Such a result is never waived.
    unjudged: str = ""
    # It is about a link that the step waited for, and not about the step's own rule.
    blocks: bool = False

    def identity(self, judged: str) -> Identity:
        """Returns what makes two findings the same, given the cluster that was judged."""
        return self.cluster or judged, self.link, self.subject


Findings: TypeAlias = Iterator[Finding]
Check: TypeAlias = Callable[[Cluster], Iterable[Finding]]


def all_of(*checks: Check) -> Check:
    """Returns a check that runs these in order, up to one that does not apply or cannot tell."""

    def check_all(cluster: Cluster) -> list[Finding]:
        found: list[Finding] = []
        try:
            for check in checks:
                found.extend(check(cluster))
        except (NotApplicable, NotKept):
            if not found:
                raise
        except Unseen as unseen:
            if not found:
                raise
            return [replace(finding, unjudged=str(unseen)) for finding in found]
        return found

    return check_all


def where_it_applies(*checks: Check) -> Check:
    """Returns a check like `all_of`, which passes where these do not apply."""
    check_all = all_of(*checks)

    def check(cluster: Cluster) -> list[Finding]:
        try:
            return list(check_all(cluster))
        except Deleted:
            raise
        except (NotApplicable, NotKept):
            return []

    return check


def to_explain(cluster: Cluster, find: Callable[[], Iterable[Concerned]]) -> tuple[Concerned, ...]:
    """Looks up objects that only help to explain a finding, once the run has stopped waiting."""
    with contextlib.suppress(Unseen, NotApplicable):
        if cluster.reading.explain:
            return tuple(find())
    return ()


def only_if(condition: object, otherwise: str) -> list[Finding]:
    """Passes if the condition holds. Otherwise the rule does not apply, for this reason."""
    if not condition:
        raise NotApplicable(otherwise)
    return []


def needs_detail(cluster: Cluster, what: str) -> None:
    """Makes a rule not apply to a snapshot that is too old to answer it."""
    if cluster.management.mirror.detail < 2:
        raise NotApplicable(f"This snapshot is from a release that did not keep {what}.")


def differences(what: str, wanted: dict[str, str], seen: dict[str, str]) -> dict[str, str]:
    """Returns words for each wanted key that is missing or has another value, by subject."""
    found = {}
    for key, value in sorted(wanted.items()):
        subject = f"{what} {key}"
        if key not in seen:
            found[subject] = f"{subject} is missing"
        elif seen[key] != value and value.startswith("hidden-"):
            found[subject] = f"{subject} has another value"
        elif seen[key] != value:
            found[subject] = f"{subject} is {seen[key]!r}, expected {value!r}"
    return found


def listing(heading: str, items: Iterable[str], most: int = 5) -> str:
    """Returns one sentence that names the first few items."""
    shown = list(items)
    if len(shown) > most:
        shown[most:] = [f"and {len(shown) - most} more"]
    return f"{heading}: {'; '.join(shown).rstrip('.')}."


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
