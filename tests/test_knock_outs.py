"""Crashes, scales to zero and deletes each workload of each healthy recording in turn.

The run must then fail and name that workload, unless the table here says why not.
"""

import re
import tarfile
from fnmatch import fnmatchcase

import installations
import pytest
import yaml
from edits import metadata, spec
from knock_outs import CRASH, DELETE, SCALE, WAYS, Recording, bad_rows
from test_recordings import EXPECTED, RECORDINGS

GONE = SCALE, DELETE
# By "management" or "workload", and a pattern of names: the ways that leave the run green, and why.
RIGHTLY_GREEN = {
    "management kube-system/*": (WAYS, "its own platform is judged only through the controllers"),
    "management cattle-fleet-local-system/*": (WAYS, "it serves no imported cluster"),
    "management */*-day2-operations-*": (WAYS, "it takes no part in an import"),
    "management */helmops": ([DELETE], "Fleet runs without it where there is no HelmOp"),
    "management */rke2-[bc]*": ([DELETE], "no cluster there has an RKE2ControlPlane"),
    "workload cattle-fleet-local-system/*": (WAYS, "it belongs to the cluster's own Rancher"),
    "workload */fleet-controller": ([CRASH, SCALE], "it belongs to the cluster's own Rancher"),
    "workload batch/worker": (WAYS, "a user's own workload, which Fleet did not bring"),
    "workload */cert-manager": ([SCALE], "an add-on may be meant to have no replicas"),
    "workload */*csi*": (WAYS, "storage is no part of the import"),
    "workload */*metrics*": (WAYS, "monitoring is no part of the import"),
    "workload */fluentbit-*": (WAYS, "nor is logging"),
    "workload */*-ingress-*": (WAYS, "nor is ingress"),
    "workload */l7-default-backend": (WAYS, "nor is ingress"),
    "workload */*-autoscaler": (WAYS, "the DNS server keeps running without it"),
    "workload */konnectivity-agent": (WAYS, "the agents call out, and do not use it"),
    "workload */*cloud-controller-manager": (WAYS, "it matters when a node joins, which is judged"),
    "workload */etcd": (WAYS, "no run can read a cluster without it, so none passes"),
    "workload */kube-apiserver": (WAYS, "nor without this one"),
    "workload */kube-scheduler": (WAYS, "a crash is a notice, until a pod waits for it"),
    "workload */kube-controller-manager": (WAYS, "so is a crash of this one"),
    "workload */calico-kube-controllers": (WAYS, "only Calico's own status says if it is needed"),
    "workload */calico-typha": (GONE, "Calico can run without it"),
    "workload */node-local-dns": (GONE, "the cache is optional"),
    "workload */kube-proxy": (GONE, "a plugin may replace it, so this is a notice"),
    "workload */netd": (GONE, "GKE's nodes have a network without it, so this is a notice"),
    "workload */kube-dns": (GONE, "GKE may serve names from Cloud DNS, so this is a notice"),
}
# The recordings for which a line above holds, where that is not all of them.
ONLY_IN = {
    "management */helmops": "^(?!.*(2-12|2-13))",
    "management */rke2-[bc]*": "eks|gke|umbrella",
}
# What no longer has a Deployment or pods is named by its role.
ROLES = {
    "fleet-agent": "no Fleet agent",
    "capa-controller-manager": "no infrastructure provider",
    "rke2-control-plane-controller-manager": "no control-plane provider",
    "rke2-bootstrap-controller-manager": "no bootstrap provider",
    "calico-node": "calico is not running|no network plugin",
    "kindnet": "no network plugin",
    "rke2-canal": "no network plugin",
    "aws-node": "no network plugin",
    "coredns": "The DNS of",
    "rke2-coredns-rke2-coredns": "The DNS of",
    # Its agent is then a second one that nothing explains.
    "fleet-controller": "runs 2 Fleet agents",
}
# The download with several specs is made of copies of healthy-caapf.
SHARED = [name for name, wanted in EXPECTED.items() if not wanted.code and "nightly" not in name]


def may_stay_green(recording, target, way):
    side = "management" if target.cluster == "management" else "workload"
    return any(
        fnmatchcase(f"{side} {target.name}", pattern)
        and way in ways
        and re.search(ONLY_IN.get(pattern, ""), recording)
        for pattern, (ways, _) in RIGHTLY_GREEN.items()
    )


def is_named(target, way, row):
    name = target.name.split("/")[1]
    words = [name, *(ROLES.get(name, name).split("|") if way != CRASH else ())]
    return row.status == "failed" and any(word in row.message for word in words)


def objections(name, folder):
    recording = Recording(folder)
    assert not list(bad_rows(recording.source))
    targets = list(recording.targets())
    assert len(targets) >= 8
    for target in targets:
        for way in target.ways:
            rows = list(bad_rows(recording.without(target, way)))
            if not rows and not may_stay_green(name, target, way):
                yield f"{way} {target.name} on {target.cluster}: the run is still green"
            elif rows and not any(is_named(target, way, row) for row in rows):
                yield f"{way} {target.name} on {target.cluster}: not named in {rows[0].message}"


def register_ranchers_webhook(folder):
    """The recordings have its Deployment on workload clusters, without what Rancher adds to it."""
    service = {"name": "rancher-webhook", "namespace": "cattle-system"}
    rule = {"apiGroups": [""], "resources": ["namespaces"], "operations": ["CREATE"]}
    hooks = [{"clientConfig": {"service": service}, "rules": [rule], "failurePolicy": "Fail"}]
    for server in folder.glob("workloads/**/cattle-system/*/deployment/rancher-webhook.yaml"):
        selector = yaml.safe_load(server.read_text())["spec"]["selector"]["matchLabels"]
        added = {
            "namespaces/cattle-system/v1/service": {"metadata": service} | spec(selector=selector),
            "cluster/admissionregistration.k8s.io-v1/validatingwebhookconfiguration": (
                metadata(name="rancher.cattle.io") | {"webhooks": hooks}
            ),
        }
        for place, item in added.items():
            path = server.parents[4] / place / "rancher-webhook.yaml"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(yaml.safe_dump(item))


@pytest.mark.parametrize("base", ["caapf", "rancher"])
def test_in_the_recordings_of_this_repository(base):
    assert list(objections(base, installations.RECORDINGS / base)) == []


@pytest.mark.skipif(not RECORDINGS.exists(), reason="no copy of the recordings")
@pytest.mark.parametrize("name", SHARED)
def test_in_the_shared_recordings(name, tmp_path):
    with tarfile.open(RECORDINGS / f"{name}.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    register_ranchers_webhook(tmp_path)
    assert list(objections(name, tmp_path)) == []
