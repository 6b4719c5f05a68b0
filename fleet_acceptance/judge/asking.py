"""Puts a scenario's question to many clusters, waits for the answers, and explains each failure."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from fleet_acceptance.checks.findings import Check, Finding
from fleet_acceptance.checks.steadiness import StillWatching
from fleet_acceptance.diagnosis import rules
from fleet_acceptance.judge import age, waiting
from fleet_acceptance.judge.results import Entry
from fleet_acceptance.judge.sheet import Question, Sheet
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Reading
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.report.verdict import Status

# Each explanation waits for logs and events from a cluster of its own.
_EXPLAINED_AT_ONCE = 16
_LOOK_AHEAD = 16


class Asker:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self._judging = sheet, sheet.judging
        # When the scenario last changed something.
        self.acted_at: float | None = None
        # Rows that are about another cluster than their own, such as a spare one.
        self.through: Mapping[str, str] = {}
        self._round: list[str] = []
        # The questions that the last look must decide.
        self.undecided: list[Question] = []

    def cluster(self, key: str, reading: Reading) -> Cluster:
        source, expectations = self._judging.source, self._judging.expectations
        return Cluster(source, expectations, self.through.get(key, key), reading, self.acted_at)

    def after(self, key: str) -> list[str]:
        """Returns the next few clusters that the current question will be put to."""
        if self.through or key not in self._round:
            return []
        return self._round[self._round.index(key) + 1 :][:_LOOK_AHEAD]

    def ask(self, keys: list[str], question: Question, *, so_far: bool = False) -> dict[str, Entry]:
        """Returns each cluster's answer. It `ends` the row if no later step can apply either.

        With `so_far`, it does not wait for the end of the hold.
        """
        check = rules.waiting_for_links(_so_far(question) if so_far else question.check)
        # What a user's step reads, or a scenario has just changed, has no known age.
        is_fresh = question.polled or self.acted_at or "disruptive" in self.sheet.scenario.tags
        patience = age.Patience(self._judging.deadlines, self.through, has_an_age=not is_fresh)
        outcomes = waiting.settle(
            self._judging.source,
            {key: partial(self.cluster, key) for key in keys},
            check,
            patience.deadline,
            self._judging.prepare_to_explain,
            self._begin_round,
        )
        self._round = []

        def entry(key: str) -> Entry:
            found = self._entry(outcomes[key], question, check, patience.broken_since.get(key))
            if question.annotate:
                return replace(found, result=question.annotate(key, found.result))
            return found

        slow = [key for key in keys if outcomes[key].findings and not self._judging.source.frozen]
        pool = ThreadPoolExecutor(_EXPLAINED_AT_ONCE)
        try:
            coming = {key: pool.submit(entry, key) for key in slow[1:]}
            entries = {key: coming[key].result() if key in coming else entry(key) for key in keys}
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if so_far and question.held_so_far:
            self.undecided.append(question)
        question.failed_for.update(key for key in keys if outcomes[key].status.is_bad)
        return entries

    def _begin_round(self, keys: list[str]) -> None:
        self._round = keys

    def _entry(
        self, outcome: waiting.Outcome, question: Question, check: Check, since: float | None
    ) -> Entry:
        entry = replace(self.sheet.entry(outcome.status, outcome.note), step=question.step)
        if outcome.status is Status.NOT_APPLICABLE:
            return replace(entry, ends=outcome.deleted or not question.is_rule)
        if outcome.status is not Status.FAILED:
            return entry
        # Asked once more, now with the objects that are too costly to look up while waiting.
        cluster = outcome.cluster.to_be_explained()
        again = [] if question.polled else waiting.evaluate(cluster, check).findings
        findings = again or outcome.findings
        if not question.is_rule:
            findings = [replace(finding, blocks=True) for finding in findings]
        failures = self._judging.diagnosis.of(cluster, findings)
        if since:
            remark = f"\n  Since    {clock.stamp(since)} or earlier, so the run did not wait."
            cause = replace(failures[0].cause, message=failures[0].cause.message + remark)
            failures = (replace(failures[0], cause=cause), *failures[1:])
        note = "\n".join(failure.text for failure in failures[:_LOOK_AHEAD])
        result = replace(entry.result, note=note, attachments=failures[0].cause.attachments)
        return replace(entry, result=result, failures=failures)


def _so_far(question: Question) -> Check:
    def holds_so_far(cluster: Cluster) -> list[Finding]:
        try:
            return list(question.check(cluster))
        except StillWatching:
            question.held_so_far.add(cluster.key)
            cluster.seen.clear()
            return []

    return holds_so_far
