"""Turns findings that stand at the deadline into failures, each with its cause and message."""

import threading
from collections import Counter
from dataclasses import dataclass

from fleet_acceptance.checks.findings import Finding, Identity
from fleet_acceptance.diagnosis import attachments, evidence, message, timeline
from fleet_acceptance.diagnosis.causes import Causes
from fleet_acceptance.files import redaction
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.links import Link
from fleet_acceptance.report.steps import Attachment

# Logs and events cost requests, and the fifty-first failure of a link teaches nothing new.
MAX_EXPLAINED = 50


@dataclass(frozen=True)
class Cause:
    """A finding that follows from no other, in words that may be printed."""

    identity: Identity
    text: str
    evidence: tuple[str, ...]
    message: str
    attachments: tuple[Attachment, ...]

    @property
    def link(self) -> Link:
        return self.identity[1]


@dataclass(frozen=True)
class Failure:
    identity: Identity
    text: str
    cause: Cause
    # Why something else has no answer because of it.
    unjudged: str
    # It kept the scenario from reaching its own rule.
    blocks: bool

    @property
    def is_the_cause(self) -> bool:
        return self.identity == self.cause.identity


class Diagnosis:
    """Serves a whole run. It explains each cause once, since many scenarios meet the same one."""

    def __init__(self) -> None:
        self._causes: dict[Identity, Cause] = {}
        self._explained: Counter[Link] = Counter()
        self._counting = threading.Lock()

    def forget(self) -> None:
        """After a change, the same finding may have other evidence."""
        self._causes.clear()

    def of(self, cluster: Cluster, findings: list[Finding]) -> tuple[Failure, ...]:
        causes = Causes(cluster)
        return tuple(
            Failure(
                finding.identity(cluster.key),
                redaction.printable(finding.text),
                self._explain(causes, causes.of(finding)),
                redaction.printable(finding.unjudged),
                finding.blocks,
            )
            for finding in findings
        )

    def _explain(self, causes: Causes, finding: Finding) -> Cause:
        cluster = causes.cluster
        identity, text = finding.identity(cluster.key), redaction.printable(finding.text)
        known = self._causes.get(identity)
        if known and known.text == text:
            return known
        with self._counting:
            if not known:
                self._explained[finding.link] += 1
            in_full = self._explained[finding.link] <= MAX_EXPLAINED
        quotes = evidence.gather(cluster, finding) if in_full else []
        stages = timeline.of(causes) if in_full and not finding.cluster else []
        said = filter(None, (finding.because, *(quote.text for quote in quotes if quote.explains)))
        self._causes[identity] = Cause(
            identity,
            text,
            tuple(map(redaction.printable, said)),
            redaction.printable("\n".join(message.lines(cluster.key, finding, quotes, stages))),
            attachments.of(cluster, finding) if in_full else (),
        )
        return self._causes[identity]
