"""What lies between a pod and the server that it failed to call. Its error rarely names that."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from fleet_acceptance.checks import services
from fleet_acceptance.diagnosis import logs, surroundings
from fleet_acceptance.diagnosis.quotes import Quote
from fleet_acceptance.kube.log_entries import STALE
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import Pod

_MAX_DNS_PODS = 2
# kube-proxy tries a failed list again within a minute, so an older error is over.
_STILL_RETRYING = 300
_LOOKUP = re.compile(r"(?:\blookup|resolve host:) ([\w-]+(?:\.[\w-]+)+)")
# No answer came from the server. Go puts a proxy's refusal right after the URL.
_UNANSWERED = re.compile(
    r"dial (tcp|udp)|i/o timeout|Client\.Timeout|handshake timeout|resolve host|Failed to connect"
    r'|proxyconnect|://\S+": (Forbidden|Bad Gateway|Service Unavailable|Proxy Auth|context deadl)'
)
_DIRECT = re.compile(r"(?<!proxyconnect tcp: )dial (tcp|udp)")


def on_the_way(cluster: Cluster, error: Quote) -> list[Quote]:
    """Returns nothing unless `error` is a pod's complaint of a call that got no answer."""
    pod, found = error.pod, []
    if not (pod and _UNANSWERED.search(error.text)):
        return []
    with contextlib.suppress(Unseen, NotApplicable):
        view = cluster.workload if error.on_workload else cluster.management
        if error.on_workload and (lookup := _LOOKUP.search(error.text)):
            found += list(_errors_of_dns(cluster, lookup[1]))[:1]
        found += surroundings.policies_over(view, pod)
        if error.on_workload:
            found += list(_errors_of_kube_proxy(cluster, pod))[:1]
    if pod.proxy_variables and not _DIRECT.search(error.text):
        variable = pod.proxy_variables[0]
        text = f"it has {variable} set, so it calls a proxy unless NO_PROXY lists the host"
        found.append(surroundings.fact(pod, text))
    return [replace(quote, on_workload=error.on_workload) for quote in found]


def _errors_of_dns(cluster: Cluster, host: str) -> Iterator[Quote]:
    view = cluster.workload
    for server in services.dns_servers(cluster)[:1]:
        for pod in cluster.pods_of(server)[:_MAX_DNS_PODS]:
            quotes = logs.errors(view, pod, view.now - STALE, logs.mention_of({host}))
            yield from (quote for quote in quotes if quote.explains)


def _errors_of_kube_proxy(cluster: Cluster, caller: Pod) -> Iterator[Quote]:
    """One that cannot read the Services stays Ready, and routes to none of them."""
    view = cluster.workload
    for pod in view.within(Pod, "kube-system"):
        if pod.node == caller.node and pod is not caller and pod.name.startswith("kube-proxy"):
            quotes = logs.errors(view, pod, view.now - _STILL_RETRYING, logs.CANNOT_READ)
            yield from (quote for quote in quotes if quote.explains)
