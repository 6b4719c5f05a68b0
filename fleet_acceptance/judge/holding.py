"""Rules that have passed must keep holding: for the time of --hold, and at the run's last look."""

from collections import defaultdict
from collections.abc import Iterable

from fleet_acceptance.checks import steadiness
from fleet_acceptance.checks.findings import Check, Finding, all_of, where_it_applies
from fleet_acceptance.judge.asking import Asker
from fleet_acceptance.judge.sheet import Question, Sheet
from fleet_acceptance.model.cluster import Cluster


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


def look_again(scenarios: Iterable[tuple[Sheet, Asker]]) -> None:
    """Asks again what did not fail, so that nothing that broke later in the run is missed."""
    # Scenarios share many checks, and each needs one look.
    still_good: dict[tuple[Check, ...], set[str]] = defaultdict(set)
    for sheet, asker in scenarios:
        for part in sheet.parts:
            for question in (question for question in part.asked if not question.polled):
                done = still_good[question.checks] | question.failed_for
                keys = [key for key in (*part.concluded, *part.failed) if key not in done]
                for key, entry in asker.ask(keys, question).items():
                    if entry.result.status.is_bad:
                        sheet.append(key, entry)
                    else:
                        still_good[question.checks].add(key)


def _rules_that_passed(asked: list[Question], cluster: Cluster) -> list[Check]:
    return [
        where_it_applies(*question.checks)
        for question in asked
        if question.is_rule and cluster.key not in question.failed_for
    ]
