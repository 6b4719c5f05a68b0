"""What a cluster of real nodes runs: a CNI in the manner of kindnet, and CoreDNS."""

import json

from fleet_acceptance.kube.resource import Json
from fleet_sandbox import kinds, objects
from fleet_sandbox.api import Writer
from fleet_sandbox.real_nodes import images
from fleet_sandbox.real_nodes.enclosure import SUBNET
from fleet_sandbox.real_nodes.machines import CNI_FOLDER, DNS_SERVICE, MAX_NODES

PODS = "10.42"
_NETWORK = {
    "cniVersion": "0.3.1",
    "name": "kindnet",
    "type": "ptp",
    "ipam": {"type": "host-local", "subnet": f"{PODS}.$own.0/24", "routes": [{"dst": "0.0.0.0/0"}]},
}
# The last byte of a node's address names its pods' range, so no node has to ask about another.
_CNI = f"""
own=${{HOST_IP##*.}}
for n in `seq {MAX_NODES}`; do
  [ $n = $own ] || ip route replace {PODS}.$n.0/24 via {SUBNET}.$n
done
cat >/cni/draft <<END
{json.dumps(_NETWORK)}
END
mv /cni/draft /cni/kindnet.conf
trap exit TERM; sleep infinity & wait
"""
COREFILE = ".:53 {\n  errors\n  ready\n  kubernetes cluster.local\n}\n"


def kindnet(*, real: bool) -> Json:
    if not real:
        return objects.network_daemons("kindnet")
    spec = objects.network_daemons("kindnet", CNI_FOLDER)
    spec["template"]["spec"]["containers"][0] |= {
        "image": images.BUSYBOX,
        "command": ["sh", "-ec", _CNI],
        "env": [{"name": "HOST_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.hostIP"}}}],
        "securityContext": {"capabilities": {"add": ["NET_ADMIN"]}},
    }
    return spec


def install_dns(writer: Writer) -> None:
    name, namespace, labels = "coredns", "kube-system", {"k8s-app": "coredns"}
    spec = objects.pods_of(labels, images.COREDNS, dnsPolicy="Default")
    pod = spec["template"]["spec"]
    pod["volumes"] = [{"name": "config", "configMap": {"name": name}}]
    pod["containers"][0] |= {
        "command": ["/coredns", "-conf", "/config/Corefile"],
        "volumeMounts": [{"name": "config", "mountPath": "/config"}],
        "readinessProbe": {"httpGet": {"path": "/ready", "port": 8181}, "periodSeconds": 1},
    }
    ports = [{"name": kind.lower(), "port": 53, "protocol": kind} for kind in ("UDP", "TCP")]
    service = {"selector": labels, "clusterIP": DNS_SERVICE, "ports": ports}
    may_read = {
        "roleRef": {"kind": "ClusterRole", "name": "system:aggregate-to-view"},
        "subjects": [{"kind": "ServiceAccount", "namespace": namespace, "name": "default"}],
    }
    writer.apply(kinds.CLUSTER_ROLE_BINDING, "", name, may_read)
    writer.apply(kinds.CONFIG_MAP, namespace, name, {"data": {"Corefile": COREFILE}})
    writer.apply(kinds.SERVICE, namespace, "kube-dns", {"spec": service})
    writer.apply(kinds.DEPLOYMENT, namespace, name, {"spec": spec})
