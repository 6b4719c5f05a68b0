"""Collects a run's notices, from the clusters that it has read anyway."""

from fleet_acceptance.checks import notices
from fleet_acceptance.files import redaction
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.kube.mirror import Reading
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.report.verdict import Noticed


def collect(judging: Judging) -> list[Noticed]:
    keys, now = list(judging.scope.marked), judging.source.now()
    if judging.scope.includes_management:
        keys.insert(0, MANAGEMENT)
    found = []
    for key in keys:
        cluster = Cluster(judging.source, judging.expectations, key, Reading(now), peek=True)
        for notice in notices.of(cluster):
            found.append(Noticed(*(redaction.printable(redaction.scrub(part)) for part in notice)))
    return list(dict.fromkeys(found))
