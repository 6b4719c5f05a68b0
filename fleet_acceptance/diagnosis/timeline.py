"""A cluster's import, link by link: which hold, which are broken, and which wait."""

import contextlib

from fleet_acceptance.diagnosis import links
from fleet_acceptance.diagnosis.causes import Causes
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import NotKept, Unseen
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.links import Link, Missing
from fleet_acceptance.report.verdict import Stage


def of(causes: Causes) -> list[Stage]:
    """Returns a stage for each link that this cluster's import has."""
    cluster = causes.cluster
    if not _is_to_be_imported(cluster):
        return []
    start = links.reached_at(cluster, Link.CONTROL_PLANE)
    stages, order = [], links.in_order(cluster)
    for place, link in enumerate(order):
        found = causes.check(link)
        if isinstance(found, NotApplicable | NotKept):
            continue
        if found == []:
            at = reached_at(cluster, link)
            seconds = at - start if at and start else None
            stages.append(Stage(link, "ok", clock.stamp(at) if at else "", seconds))
        elif isinstance(found, list):
            own = [finding for finding in found if causes.of(finding) is finding]
            note = redaction.printable(own[0].text) if own else ""
            stages.append(Stage(link, "broken" if own else "follows", note=note))
        else:
            # A link may read what a later one makes, but it does not wait for that.
            waits = isinstance(found, Missing) and found.link not in order[place + 1 :]
            stages.append(Stage(link, "follows" if waits else "unseen"))
    return stages


def reached_at(cluster: Cluster, link: Link) -> float | None:
    """Returns when the link was last reached, if that can be seen."""
    with contextlib.suppress(Unseen, NotApplicable):
        return links.reached_at(cluster, link)
    return None


def _is_to_be_imported(cluster: Cluster) -> bool:
    installation = cluster.installation
    with contextlib.suppress(Unseen, NotApplicable):
        return cluster.key != MANAGEMENT and (
            installation.is_marked(cluster.capi, cluster.mode)
            or (installation.uses_turtles and installation.turtles_should_import(cluster.capi))
        )
    return False
