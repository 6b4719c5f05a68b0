"""Whether each link of a cluster's import holds."""

from collections.abc import Iterator
from dataclasses import dataclass

from fleet_acceptance.checks import (
    agent,
    bundles,
    cni,
    control_plane,
    controllers,
    nodes,
    plugins,
    preconditions,
    rancher,
    registration,
    sources,
)
from fleet_acceptance.checks.findings import (
    Cause,
    Check,
    Finding,
    Findings,
    in_turn,
    where_it_applies,
)
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import chain
from fleet_acceptance.model.chain import Link
from fleet_acceptance.model.cluster import Cluster, NotApplicable


def _seen_inside(check: Check) -> Check:
    """For what adds to a link where the run reads the workload cluster."""
    lenient = where_it_applies(check)
    return lambda cluster: lenient(cluster) if cluster.sees_workload else ()


_HAS_A_REGISTRAR = where_it_applies(
    in_turn(
        preconditions.uses_caapf, preconditions.imported_by_turtles, rancher.somebody_registers_it
    )
)
CHECKS: dict[Link, Check] = {
    Link.CONTROLLERS: controllers.at_work(),
    Link.CONTROL_PLANE: in_turn(
        _seen_inside(control_plane.is_not_lost), preconditions.control_plane_is_up
    ),
    Link.IN_RANCHER: rancher.listed_as_marked,
    Link.IN_FLEET: in_turn(
        _HAS_A_REGISTRAR, registration.registered_once, registration.has_its_namespace
    ),
    Link.AGENT_INSTALLED: in_turn(agent.is_the_only_one, agent.serves_the_registration),
    Link.AGENT_RUNNING: agent.is_running,
    Link.AGENT_REGISTERED: agent.has_registered,
    Link.CHECKED_IN: in_turn(
        agent.checked_in_recently, _seen_inside(agent.checked_in_since_it_started)
    ),
    Link.ADD_ONS: in_turn(
        bundles.has_its_bundles,
        sources.all_accepted,
        sources.no_pause_keeps_one_away,
        _seen_inside(cni.delivered_by_fleet),
        where_it_applies(in_turn(preconditions.without_caapf, sources.none_passes_it_by)),
    ),
    Link.NODES: in_turn(nodes.are_ready, where_it_applies(plugins.plugins_run)),
    Link.CONNECTED: in_turn(rancher.connected, _seen_inside(rancher.agent_runs)),
}


@dataclass(frozen=True)
class LinkState:
    link: Link
    # None if it could not be seen.
    findings: list[Finding] | None
    at: float | None = None
    seen: str = ""


def is_due(cluster: Cluster) -> bool:
    """Also for a cluster that Turtles imports and CAAPF overlooks."""
    marked = cluster.installation.is_marked(cluster.capi, cluster.mode)
    return marked or any(_HAS_A_REGISTRAR(cluster))


def states(cluster: Cluster) -> Iterator[LinkState]:
    for link in chain.links(cluster):
        cluster.seen.clear()
        try:
            findings = list(CHECKS[link](cluster))
            at = None if findings else chain.reached_at(cluster, link)
        except (Unseen, NotApplicable):
            yield LinkState(link, None)
        else:
            brief = link is not Link.CONTROLLERS and cluster.seen and not findings
            yield LinkState(link, findings, at, cluster.seen[0] if brief else "")


def is_whole(cluster: Cluster) -> list[Finding]:
    links = chain.links(cluster)
    checks = [where_it_applies(CHECKS[link]) for link in links]
    found = list(in_turn(*checks)(cluster))
    cluster.seen[:] = [", ".join(links)]
    return found


def took_at_most(link: Link, seconds: float) -> Check:
    """From the latest of the earlier links that was reached before it."""

    def check(cluster: Cluster) -> Findings:
        links = chain.links(cluster)
        if link not in links:
            raise NotApplicable(f"Its import has no link `{link}`.")
        if found := list(CHECKS[link](cluster)):
            yield from found
            return
        end = chain.reached_at(cluster, link)
        times = {each: chain.reached_at(cluster, each) for each in links[: links.index(link)]}
        earlier = {each: at for each, at in times.items() if at and end and at <= end}
        if not (end and earlier):
            raise Unseen(f"No timestamp shows how long `{link}` took.", lasting=True)
        previous = max(reversed(earlier), key=earlier.__getitem__)
        took = f"{clock.span(end - earlier[previous])} after `{previous}`"
        cluster.seen[:] = [took]
        if end - earlier[previous] > seconds:
            text = f"{cluster.key} reached `{link}` {took}, expected at most {clock.span(seconds)}."
            yield Finding(Cause.SLOW, text, (cluster.capi,), final=True)

    return check
