"""The rule about a workload cluster's webhooks passes only on what was read."""

import pytest
from edits import KEY, installation, metadata, spec, status
from support import Admin, cli

from fleet_acceptance.checks import workload_webhooks
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS
from fleet_acceptance.model.cluster import NotApplicable
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.webhooks import Service, ValidatingWebhooks


def test_it_does_not_apply_if_a_server_is_down_and_the_webhooks_cannot_be_read():
    cluster = installation(("w", Deployment, "coredns", status(readyReplicas=None)))
    with pytest.raises(NotApplicable, match="cannot read its webhooks"):
        list(workload_webhooks.have_servers(cluster))


def test_a_snapshot_keeps_the_webhooks_although_no_deployment_is_down(stage, tmp_path):
    sandbox, version = stage(), "admissionregistration.k8s.io/v1"
    inside = Admin(sandbox.folder / f"workloads/{KEY}.kubeconfig")
    rule = {"apiGroups": ["example.com"], "resources": ["things"]}
    hook = {
        "name": "gate.example.com",
        "clientConfig": {"service": {"namespace": "default", "name": "gate"}},
        "rules": [rule | {"apiVersions": ["*"], "operations": ["CREATE"]}],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    configuration = {"apiVersion": version, "kind": ValidatingWebhooks.kind, "webhooks": [hook]}
    service = {"apiVersion": "v1", "kind": "Service"} | spec(ports=[{"port": 443}])
    inside.apply(ValidatingWebhooks.plural, configuration | metadata(name="gate"))
    inside.apply("services", service | metadata(name="gate", namespace="default"))
    try:
        taken = cli("snapshot", "--kubeconfig", sandbox.kubeconfig, "--out", tmp_path / "taken")
    finally:
        inside.delete(version, ValidatingWebhooks.plural, "", "gate")
        inside.delete("v1", "services", "default", "gate")
    assert taken.code == 0, taken
    kept = ArchiveSource(tmp_path / "taken", MANAGEMENT_KINDS, WORKLOAD_KINDS).workload(KEY)
    assert [item.name for item in kept.listed(ValidatingWebhooks, "")] == ["gate"]
    assert "gate" in [item.name for item in kept.listed(Service, "default")]
