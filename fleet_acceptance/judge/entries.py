"""Turns the outcomes of one wait into results, with each failure explained."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from fleet_acceptance.checks.findings import Check
from fleet_acceptance.files import redaction
from fleet_acceptance.judge import waiting
from fleet_acceptance.judge.explanation import Explainer
from fleet_acceptance.judge.results import Entry
from fleet_acceptance.kube import clock
from fleet_acceptance.report.steps import StepResult
from fleet_acceptance.report.verdict import Status

# Each explanation waits for logs and events from a cluster of its own.
_AT_ONCE = 16


@dataclass(frozen=True)
class Recorder:
    explainer: Explainer
    step: int
    started: float
    # None for one that cannot be asked about the past.
    check: Check | None
    blocked: bool
    # The clusters for which the wait was cut short.
    unchanged_since: Mapping[str, float]

    def entries(self, outcomes: Mapping[str, waiting.Outcome]) -> dict[str, Entry]:
        slow = [k for k, e in outcomes.items() if e.findings and not e.cluster.source.frozen]
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            coming = {key: pool.submit(self._entry, key, outcomes[key]) for key in slow[1:]}
            return {
                key: coming[key].result() if key in coming else self._entry(key, outcome)
                for key, outcome in outcomes.items()
            }
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _entry(self, key: str, outcome: waiting.Outcome) -> Entry:
        note = redaction.printable(outcome.note)
        result = StepResult(outcome.status, self.started, clock.now(), note)
        if outcome.status is not Status.FAILED:
            return Entry(self.step, result)
        cluster = outcome.cluster.to_be_explained()
        again = self.check and waiting.evaluate(cluster, self.check).findings
        failure, attachments = self.explainer.explain(
            cluster, again or outcome.findings, blocked=self.blocked
        )
        if since := self.unchanged_since.get(key):
            remark = f"Not waited for: the latest timestamp behind this is {clock.stamp(since)}."
            failure = replace(failure, report=f"{failure.report}\n{remark}")
        result = replace(result, note=failure.symptom, attachments=attachments)
        return Entry(self.step, result, failure)
