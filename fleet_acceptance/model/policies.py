"""Network policies. They are read only to explain a failure, and only for what leaves a pod."""

from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import selectors
from fleet_acceptance.model.core import Pod
from fleet_acceptance.model.shapes import fields

_ANYWHERE = {"ipBlock": {"cidr": "0.0.0.0/0"}}


class NetworkPolicy(Resource):
    kind, plural, group = "NetworkPolicy", "networkpolicies", "networking.k8s.io"
    keep = {
        "metadata": fields("name namespace uid"),
        "spec": fields("podSelector policyTypes egress"),
    }

    def governs(self, pod: Pod) -> bool:
        selected = selectors.matches(self.spec.get("podSelector") or {}, pod.labels)
        return selected and "Egress" in self.at("spec.policyTypes", []) and not pod.on_host_network

    @property
    def rules(self) -> list[Json]:
        return self.spec.get("egress") or []

    @property
    def allows_all(self) -> bool:
        peers = (rule.get("to") or [_ANYWHERE] for rule in self.rules if not rule.get("ports"))
        return any(_ANYWHERE in peer for peer in peers)
