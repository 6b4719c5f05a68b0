"""The checks that are made from the table of links, for steps and the judge to use."""

from collections.abc import Container
from dataclasses import replace

from fleet_acceptance.checks.findings import Check, Finding, Findings, where_it_applies
from fleet_acceptance.diagnosis import links
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.links import Link, Missing

# The links whose time a scenario can limit. The clock starts when the control plane is up.
TIMED = [link for link, row in links.TABLE.items() if row.times and link is not Link.CONTROL_PLANE]


def waiting_for_links(check: Check) -> Check:
    """Returns a check that, where a link has not made what `check` reads, reports that link."""

    def waiting(cluster: Cluster) -> list[Finding]:
        try:
            return list(check(cluster))
        except Missing as missing:
            found = waiting_for_links(links.TABLE[missing.link].check)(cluster)
            if not found:
                raise
            return [replace(finding, blocks=True) for finding in found]

    return waiting


def all_links_hold(ignored: Container[object] = ()) -> Check:
    """Returns a check of the whole import, which overlooks findings with these identities."""

    def check(cluster: Cluster) -> list[Finding]:
        found, unseen = {}, []
        for row in links.TABLE.values():
            try:
                for finding in where_it_applies(row.check)(cluster):
                    found[finding.identity(cluster.key)] = finding
            except Unseen as reason:
                unseen.append(reason)
        cluster.seen[:] = ["every link of its import"]
        new = [finding for identity, finding in found.items() if identity not in ignored]
        if unseen and not new:
            raise unseen[0]
        return [replace(finding, unjudged=str(unseen[0])) for finding in new] if unseen else new

    return check


def no_link_broke(changed_at: float) -> Check:
    """Returns a check that whatever held before a change holds again, if the cluster is left."""

    def check(cluster: Cluster) -> list[Finding]:
        if not cluster.management.get(CapiCluster, cluster.key):
            return []
        try:
            before = list(all_links_hold()(cluster.at(changed_at)))
        except Unseen:
            before = []
        return list(all_links_hold({finding.identity(cluster.key) for finding in before})(cluster))

    return check


def took_at_most(link: Link, seconds: float) -> Check:
    """Returns a check of the time from the latest earlier link to this one."""

    def check(cluster: Cluster) -> Findings:
        if found := list(links.TABLE[link].check(cluster)):
            yield from found
            return
        order, end = links.in_order(cluster), links.reached_at(cluster, link)
        times = {other: links.reached_at(cluster, other) for other in order[: order.index(link)]}
        earlier = {other: at for other, at in times.items() if at and end and at <= end}
        if not (end and earlier):
            raise Unseen(f"No timestamp shows how long `{link}` took.", lasting=True)
        previous = max(reversed(earlier), key=earlier.__getitem__)
        took = f"{clock.span(end - earlier[previous])} after `{previous}`"
        cluster.seen[:] = [took]
        if end - earlier[previous] > seconds:
            text = f"{cluster.key} reached `{link}` {took}, expected at most {clock.span(seconds)}."
            yield Finding(Link.AS_STATED, f"the time of {link}", text, final=True)

    return check
