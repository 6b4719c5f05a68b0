"""Facts about the rest of a cluster that may keep a finding's pods from their work."""

from collections.abc import Iterator, Sequence

from fleet_acceptance.checks.findings import count, listing
from fleet_acceptance.checks.nodes import names
from fleet_acceptance.diagnosis.quotes import Quote, Rank
from fleet_acceptance.kube.mirror import View
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.core import Node, Pod, tolerates, unmet_selector
from fleet_acceptance.model.policies import NetworkPolicy

_MAX_QUOTED, _MAX_HEARD = 3, 6
_WAITS_FOR_THE_CLOUD = "node.cloudprovider.kubernetes.io/uninitialized"


def of(view: View, pods: list[Pod]) -> Iterator[Quote]:
    for pod in pods:
        if pod.node:
            yield from policies_over(view, pod)
        elif Node in view.mirror.feeds:
            yield from _what_keeps_it_off(view, pod)


def fact(pod: Pod, text: str) -> Quote:
    return Quote(Rank.SURROUNDINGS, text, f"pod {pod}")


def policies_over(view: View, pod: Pod) -> Iterator[Quote]:
    """Policies add up, so one that allows everything lifts the others."""
    listed = view.mirror.listed(NetworkPolicy, pod.namespace)
    policies = sorted((policy for policy in listed if policy.governs(pod)), key=str)
    if not any(policy.allows_all for policy in policies):
        for policy in policies[:_MAX_QUOTED]:
            rules = count(len(policy.rules), "egress rule")
            yield fact(pod, f"its calls are restricted by {policy.title}, which has {rules}")


def _what_keeps_it_off(view: View, pod: Pod) -> Iterator[Quote]:
    """The scheduler counts the nodes that it rules out, and names neither node nor label."""
    nodes, tolerations = sorted(view.all(Node), key=str), pod.spec.get("tolerations") or []
    barring = {node: _untolerated(node, tolerations) for node in nodes}
    if nodes and all(barring.values()):
        tainted: dict[str, list[Node]] = {}
        for node, taints in barring.items():
            for taint in taints:
                tainted.setdefault(taint, []).append(node)
        barred = (f"{taint} on {names(group, most=2)}" for taint, group in tainted.items())
        yield fact(pod, listing("it does not tolerate", barred))
    if unmet := unmet_selector(pod.spec, nodes):
        yield fact(pod, f"no node has the labels {unmet} that it selects")


def _untolerated(node: Node, tolerations: list[Json]) -> list[str]:
    return [
        f"{taint['key']}={taint.get('value', '')}".rstrip("=")
        for taint in node.taints
        if taint.get("effect") != "PreferNoSchedule" and not tolerates(tolerations, taint)
    ]


def cloud_controllers_awaited(view: View, node: Resource) -> list[Pod]:
    """Returns the pods of the cloud's controller, if this is a node that waits for it."""
    if not (isinstance(node, Node) and node.has_taint(_WAITS_FOR_THE_CLOUD)):
        return []
    system = (pod for pod in view.within(Pod, "kube-system") if pod.alive)
    return sorted((pod for pod in system if "cloud-controller" in pod.name), key=str)[:_MAX_HEARD]


def failing_system_pods(view: View, pods: list[Pod], others: Sequence[Resource]) -> list[Pod]:
    """Returns those that could be the reason. `others` are the objects that are not pods."""
    # Kubernetes' own controllers make pods, place them, and initialize nodes. They stop no node.
    is_down = any(isinstance(item, Node) and item.is_down for item in others)
    if not others or is_down or any(pod.node for pod in pods):
        return []
    # Pods off the host network are left out, since any broken network stops those.
    system = (pod for pod in view.within(Pod, "kube-system") if pod.alive and pod.on_host_network)
    return sorted((pod for pod in system if pod.is_failing(view.now)), key=str)[:_MAX_QUOTED]
