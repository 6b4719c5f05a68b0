"""Finds the cause of a finding: the first broken link that it needs."""

import contextlib
from collections.abc import Iterator

from fleet_acceptance.checks import control_plane, controllers
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.diagnosis.links import TABLE, Reach
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.core import Node, Pod, PodController
from fleet_acceptance.model.fleet import BundleDeployment, Delivery
from fleet_acceptance.model.links import Link


class Causes:
    """For one cluster at one moment. It checks each link at most once."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self._checked: dict[Link, list[Finding] | Unseen | NotApplicable] = {}

    def check(self, link: Link) -> list[Finding] | Unseen | NotApplicable:
        """Returns the findings of this link, or why it has no answer."""
        if link not in self._checked:
            try:
                # A check may look at several links.
                found = TABLE[link].check(self.cluster)
                self._checked[link] = [finding for finding in found if finding.link is link]
            except (Unseen, NotApplicable) as reason:
                self._checked[link] = reason
        return self._checked[link]

    def of(self, finding: Finding, passed: tuple[Link, ...] = ()) -> Finding:
        """Returns the finding itself if everything that it needs holds or cannot be seen."""
        passed = (*passed, finding.link)
        for earlier in self._needed_and_broken(finding):
            if earlier.link not in passed:  # The graph has circles.
                return self.of(earlier, passed)
        return finding

    def _needed_and_broken(self, finding: Finding) -> Iterator[Finding]:
        needs: list[Link] = []
        with contextlib.suppress(Unseen, NotApplicable):
            yield from controllers.in_charge_of(self.cluster, finding)
        with contextlib.suppress(Unseen, NotApplicable):
            if finding.link in TABLE and self.cluster.key != MANAGEMENT:
                needs = list(TABLE[finding.link].needs(self.cluster))
        for link in needs:
            if isinstance(found := self.check(link), list) and found:
                with contextlib.suppress(Unseen):
                    yield from self._within_reach(finding, found, TABLE[link].reach)

    def _within_reach(self, finding: Finding, broken: list[Finding], reach: Reach) -> list[Finding]:
        """Returns those of a link's findings that are in the same place as this finding."""
        if reach is Reach.CLUSTER:
            return broken
        if reach is Reach.ADD_ON:
            return [earlier for earlier in broken if _add_ons(earlier) & _add_ons(finding)]
        everywhere = {node.name for node in self.cluster.workload.all(Node)}
        places = [(earlier, self._nodes(earlier) or everywhere) for earlier in broken]
        if own := self._nodes(finding):
            near = (earlier for earlier, nodes in places if nodes & own)
            # A worker that never came stops nothing that runs on another node.
            return [earlier for earlier in near if earlier.subject != control_plane.WORKERS]
        # What runs on no node is stopped only if no node is left for it.
        covered = {name for _, nodes in places for name in nodes}
        return broken if covered >= everywhere else []

    def _nodes(self, finding: Finding) -> set[str]:
        named = {item.name for item in finding.inside if isinstance(item, Node)}
        return named | {pod.node for pod in pods_concerned(self.cluster, finding) if pod.node}


def pods_concerned(cluster: Cluster, finding: Finding) -> list[Pod]:
    """Returns the workload pods that a finding names, and the troubled pods of what it names."""
    pods = [item for item in finding.inside if isinstance(item, Pod)]
    for owner in finding.inside:
        if isinstance(owner, PodController):
            pods += cluster.troubled_pods_of(owner)
    return list(dict.fromkeys(pods))


def _add_ons(finding: Finding) -> set[str]:
    sources = {item.key for item in finding.about if isinstance(item, Delivery)}
    return sources | {
        item.bundle_key for item in finding.about if isinstance(item, BundleDeployment)
    }
