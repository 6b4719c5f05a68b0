"""Rules that have passed must keep holding: for the time of --hold, and at the run's last look."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from fleet_acceptance.checks import steadiness
from fleet_acceptance.checks.findings import Check, Finding, all_of, only_if, where_it_applies
from fleet_acceptance.judge import waiting
from fleet_acceptance.judge.asking import Asker
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.judge.sheet import Question
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.report.verdict import Status


def stays(asked: list[Question]) -> Check:
    """Returns a check of the recorded changes, from the first moment at which all was well."""
    recorded = [question for question in asked if not question.polled]

    def check(cluster: Cluster) -> Iterable[Finding]:
        rules = _rules_that_passed(recorded, cluster)
        needs = [question.check for question in recorded if not question.is_rule]
        return steadiness.stays(cluster, all_of(*needs, *rules), all_of(*rules)) if rules else ()

    return check


def keeps_holding(asked: list[Question], start: float) -> Check:
    """Returns a check that asks again and again, for steps whose reads leave no record."""

    def check(cluster: Cluster) -> Iterable[Finding]:
        return steadiness.keeps_holding(cluster, all_of(*_rules_that_passed(asked, cluster)), start)

    return check


def look_last(judging: Judging, askers: list[Asker]) -> None:
    """Asks again what did not fail, so that nothing that broke later in the run is missed."""
    hold = judging.expectations.hold
    to_watch = hold if any(asker.undecided for asker in askers) else 0

    def look() -> None:
        patience = min(judging.deadlines.timeout, hold)
        judging.deadlines.renew((MANAGEMENT, *judging.scope.all), patience)
        _look_again(askers)

    waiting.last_look(judging.source, look, to_watch)
    for asker in askers:
        asker.undecided.clear()


def _look_again(askers: list[Asker]) -> None:
    # Scenarios share many checks, and each needs one look.
    still_good: dict[tuple[Check, ...], set[str]] = defaultdict(set)
    for asker in askers:
        for question in asker.undecided:
            still_good[question.checks] |= _decide(asker, question)
        for part in asker.sheet.parts:
            for question in filter(asker.sheet.can_be_asked_again, part.asked):
                done = still_good[question.checks] | question.failed_for
                keys = [key for key in (*part.concluded, *part.failed) if key not in done]
                for key, entry in asker.ask(keys, _unless_deleted(question)).items():
                    if entry.result.status.is_bad:
                        asker.sheet.append(key, entry)
                    else:
                        still_good[question.checks].add(key)


def _unless_deleted(question: Question) -> Question:
    """A built-in rule does not apply to a cluster that has gone since. Nor does a user's, then."""

    def exists(cluster: Cluster) -> list[Finding]:
        return only_if(cluster.key == MANAGEMENT or cluster.capi, "It has been deleted.")

    return replace(question, checks=(exists, *question.checks)) if question.polled else question


def _decide(asker: Asker, question: Question) -> set[str]:
    """Replaces the answers that were given before the hold was over. Returns the clusters."""
    keys = sorted(question.held_so_far - question.failed_for)
    for key, entry in asker.ask(keys, question).items():
        if entry.result.status is Status.NOT_APPLICABLE:  # Such as a cluster that was deleted.
            asker.sheet.judging.results.withdraw_pass(asker.sheet.scenario, key)
            asker.sheet.close(key, Status.NOT_APPLICABLE, entry.result.note)
        else:
            asker.sheet.append(key, entry)
    return set(keys)


def _rules_that_passed(asked: list[Question], cluster: Cluster) -> list[Check]:
    return [
        where_it_applies(*question.checks)
        for question in asked
        if question.is_rule and cluster.key not in question.failed_for
    ]
