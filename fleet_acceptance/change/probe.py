"""Starts the traffic probe, in a namespace of its own on the workload cluster."""

import secrets

from fleet_acceptance import CannotJudge
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.change.permission import invented_name
from fleet_acceptance.checks import traffic
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.client import Address, ApiError
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import probe
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.probe import Probe

_NAME, _PORT = "probe", 8080
# Many full packets long, so that a wrong MTU shows.
_PAGE = "seq 5000"
_SERVE = f"{_PAGE} >/www/index.html && exec httpd -f -p {_PORT} -h /www"
# The arguments are pairs of a name and a host. One answer could be luck, so twenty in a row count.
# The result is the container's last message, and a container that failed is started again.
_CALL = f"""
page=$({_PAGE}) && timeout 3 true && command -v wget >/dev/null || exit 2
call() {{
  good=0 bad=0
  while [ $good -lt 20 ]; do
    good=$((good + 1))
    answer=$(timeout 3 wget -q -Y off -O - "http://$2:{_PORT}/" 2>&1) &&
      [ "$answer" = "$page" ] && continue
    good=0 bad=$((bad + 1))
    [ $bad -lt 3 ] && sleep 1 && continue
    case $answer in
      wget:*) echo "$1 ${{answer#wget: }}" | head -n 1 | cut -c -200 ;;
      1*) echo "$1 only the start of the answer arrived" ;;
      *) echo "$1 no answer within 3s" ;;
    esac
    return
  done
  echo "$1 {probe.REACHED}"
}}
told=$(while [ $# -gt 0 ]; do call "$1" "$2" & shift 2; done; wait)
printf '%s\\n{probe.DONE}' "$told" >/dev/termination-log
! echo "$told" | grep -qv ' {probe.REACHED}$'
"""


def keep_off_the_management_cluster(changes: Changes, cluster: Cluster) -> None:
    if changes.guard.hosts_management(cluster.key):
        raise NotApplicable("It is the management cluster itself, where a run starts no pod.")


def serve(changes: Changes, cluster: Cluster, image: str) -> Probe:
    namespace = f"{invented_name(changes.run)}-probe-{secrets.token_hex(2)}"
    own = Probe(namespace, tuple(node.name for node in probe.hosts(cluster)))
    if not own.nodes:
        raise CannotJudge("It has no node that could run the probe.")
    changes.note_probe(cluster.key, namespace)
    restricted = {"pod-security.kubernetes.io/enforce": "restricted"}
    _create(changes, cluster, Address("v1", "namespaces", "", namespace), "Namespace", restricted)
    # A default that denies all traffic is a choice, and no broken network.
    allow: Json = {"podSelector": {}, "ingress": [{}], "egress": [{}]}
    service = {"selector": {_NAME: probe.SERVER}, "ports": [{"port": _PORT}]}
    for version, plural, kind, body in (
        ("v1", "serviceaccounts", "ServiceAccount", {}),
        ("networking.k8s.io/v1", "networkpolicies", "NetworkPolicy", {"spec": allow}),
        ("v1", "services", "Service", {"spec": service}),
    ):
        _create(changes, cluster, Address(version, plural, namespace, _NAME), kind, {}, **body)
    answers = ["wget", "-q", "-Y", "off", "-O", "/dev/null", f"http://127.0.0.1:{_PORT}/"]
    server = _container(probe.SERVER, image, _SERVE) | {
        "volumeMounts": [{"name": "www", "mountPath": "/www"}],
        "startupProbe": {"exec": {"command": answers}, "periodSeconds": 1, "failureThreshold": 60},
    }
    for number in range(len(own.nodes)):
        volumes = [{"name": "www", "emptyDir": {}}]
        _start(changes, cluster, own, probe.SERVER, number, containers=[server], volumes=volumes)
    return own


def send(changes: Changes, cluster: Cluster, probes: dict[str, Probe], image: str) -> None:
    own = probes[cluster.key]
    service = changes.workload(cluster.key).get(
        Address("v1", "services", own.namespace, _NAME).path
    )
    ways = {
        probe.BY_ADDRESS: service["spec"]["clusterIP"],
        probe.BY_NAME: f"{_NAME}.{own.namespace}.svc",
    }
    for number in range(len(own.nodes)):
        calls = {probe.SERVICE: ways}
        if peers := traffic.peers(cluster, own, number):
            calls[probe.PODS] = peers
        containers = [_container(name, image, _CALL, hosts) for name, hosts in calls.items()]
        _start(changes, cluster, own, probe.CLIENT, number, containers=containers)


def _container(name: str, image: str, script: str, hosts: dict[str, str] | None = None) -> Json:
    pairs = ((key, f"[{host}]" if ":" in host else host) for key, host in (hosts or {}).items())
    return {
        "name": name,
        "image": image,
        "command": ["sh", "-c", script, name, *(word for pair in pairs for word in pair)],
        "resources": {"requests": {"cpu": "1m", "memory": "4Mi"}, "limits": {"memory": "64Mi"}},
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        },
    }


def _start(
    changes: Changes, cluster: Cluster, own: Probe, role: str, number: int, **spec: object
) -> None:
    spec |= {
        "nodeName": own.nodes[number],
        "tolerations": [{"operator": "Exists"}],
        "restartPolicy": "OnFailure",
        "terminationGracePeriodSeconds": 0,
        "serviceAccountName": _NAME,
        "automountServiceAccountToken": False,
        "securityContext": {
            "runAsNonRoot": True,
            "runAsUser": 65534,
            "seccompProfile": {"type": "RuntimeDefault"},
        },
    }
    address = Address("v1", "pods", own.namespace, f"{role}-{number}")
    _create(changes, cluster, address, "Pod", {_NAME: role}, spec=spec)


def _create(
    changes: Changes, cluster: Cluster, at: Address, kind: str, labels: Json, **body: object
) -> None:
    metadata = {"name": at.name, "labels": labels | {RUN_LABEL: changes.run}}
    item = {"apiVersion": at.api_version, "kind": kind, "metadata": metadata, **body}
    try:
        changes.workload(cluster.key).create(at, item)
    except ApiError as error:
        raise CannotJudge(
            f"The probe's {kind} was not admitted, so the network was not judged: {error}"
        ) from None
