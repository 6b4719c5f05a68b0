"""A cluster's import, link by link: when each was reached, and which broke."""

from typing import Literal

from fleet_acceptance.checks import chain, roots
from fleet_acceptance.files import redaction
from fleet_acceptance.judge.causes import Fault, fault_of
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.chain import Link
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.report.verdict import Stage


def of(cluster: Cluster) -> list[Stage]:
    try:
        if cluster.key == MANAGEMENT or not chain.is_due(cluster):
            return []
        states = list(chain.states(cluster))
    except (Unseen, NotApplicable):
        return []
    broken = _broken_links(cluster, states)
    start = next((each.at for each in states if each.link is Link.CONTROL_PLANE), None)
    return [
        Stage(
            each.link,
            _word(each, broken),
            clock.stamp(each.at) if each.at else "",
            each.at - start if each.at and start else None,
            note=_cause(each) if each.link in broken else redaction.printable(each.seen),
        )
        for each in states
    ]


def _broken_links(cluster: Cluster, states: list[chain.LinkState]) -> set[Link]:
    """One for each root cause: the link where it lies, or else the first that it stops."""
    failing = [
        (each.link, fault_of(each.findings[0]), fault_of(roots.root_of(cluster, each.findings[0])))
        for each in states
        if each.findings
    ]
    links: dict[Fault, Link] = {}
    for link, _, root in sorted(failing, key=lambda each: each[1] != each[2]):
        links.setdefault(root, link)
    return set(links.values())


def _cause(state: chain.LinkState) -> str:
    """A link stands for more than its name says, such as the plugin behind the nodes."""
    return str(state.findings[0].cause) if state.findings else ""


def _word(
    state: chain.LinkState, broken: set[Link]
) -> Literal["ok", "broken", "follows", "unseen"]:
    if state.findings is None:
        return "unseen"
    return "broken" if state.link in broken else "follows" if state.findings else "ok"
