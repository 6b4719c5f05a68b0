"""Whole installations, recorded from real controllers or staged from bug reports."""

from typing import NamedTuple

import pytest
from support import ROOT, all_text

RECORDINGS = ROOT.parent / "shared/recordings"
pytestmark = pytest.mark.skipif(not RECORDINGS.exists(), reason="no copy of the recordings")


class Expected(NamedTuple):
    code: int = 0
    # For exit 1, in the first four lines of the first failure. Otherwise in summary.md.
    states: str = ""
    # Nowhere in summary.md.
    never: tuple[str, ...] = ()


EXPECTED = {
    "healthy-caapf": Expected(),
    "healthy-rancher-mode": Expected(),
    "double-registration": Expected(1, "provisioning.cattle.io/externally-managed"),
    "rancher-never-connects": Expected(1, "connection refused"),
    "helmop-version-refused": Expected(1, "9.9.9"),
    "agent-distrusts-ca": Expected(1, "unknown authority"),
    "cluster-namespace-lost": Expected(1, "cluster-default-cluster1-"),
    "registered-again-by-hand": Expected(1, "fleet-default/shop", ("template",)),
    "status-outlives-add-on": Expected(1, "no longer exists"),
    "add-on-aimed-at-misspelt-group": Expected(0, "monitoring"),
    "capi-healthy": Expected(),
    "capi-class-variable-missing": Expected(2, 'variable "region" does not exist', ("agent of",)),
    "capi-only-worker-has-no-node": Expected(1, "Waiting for a Node", ("cannot start",)),
    "installed-healthy-2-14-rke2": Expected(),
    "installed-healthy-2-14-eks": Expected(),
    "installed-healthy-2-14-gke": Expected(),
    "installed-healthy-2-13-caapf-rke2-calico": Expected(),
    "installed-healthy-2-12-with-day2-operations": Expected(),
    "installed-healthy-git-repo-after-one-failed-poll": Expected(),
    "installed-healthy-excluded-by-a-label-of-ranchers": Expected(),
    "installed-healthy-umbrella-chart-with-a-cni-switched-off": Expected(),
    "installed-rancher-webhook-crashes": Expected(1, "cattle-system/rancher-webhook"),
    "installed-gke-netd-crashes": Expected(1, "netd"),
    "installed-worker-keeps-capis-taint": Expected(1, "node.cluster.x-k8s.io/uninitialized"),
    "staged-other-cni-never-arrives": Expected(1, "cluster1-worker"),
    "staged-rancher-mode-calico-down": Expected(1, "cluster1-"),
    "staged-rancher-mode-add-on-reaches-only-a-sibling": Expected(1, "calico-cni"),
    "staged-paused-add-on-never-applied": Expected(1, "has never been applied"),
    "staged-imported-but-nobody-registers": Expected(1, "Nobody registers default/forgotten"),
    "staged-two-caapf-controllers": Expected(1, "rancher-turtles-system/caapf"),
    "staged-agent-pod-not-admitted": Expected(1, "PodSecurity"),
    "staged-rollout-held-by-offline-peer": Expected(1, "edge-7"),
    "staged-cluster-deletion-stuck-on-machine": Expected(0, "default/leaving"),
    "staged-healthy-calico-from-a-helm-chart-proxy": Expected(),
    "staged-healthy-pool-is-part-of-the-pod-cidr": Expected(),
    "staged-healthy-workload-runs-own-rancher": Expected(),
    "staged-healthy-turtles-nightly": Expected(),
    "staged-bootstrap-token-refused": Expected(1, "Unauthorized"),
    "staged-cni-repo-never-yields-a-bundle": Expected(1, "download", ("no source targets",)),
    "staged-kube-proxy-out-of-inotify": Expected(1, "too many open files"),
    "staged-rke2-calico-without-kube-proxy": Expected(1, "tigera-operator"),
    "staged-healthy-calico-pod-pending-on-virtual-node": Expected(),
}
# The token in the log of rancher-never-connects follows this path.
BEFORE_THE_TOKEN = "/v3/import/"


def test_every_recording_has_an_expected_result():
    assert {path.name.removesuffix(".tar.gz") for path in RECORDINGS.glob("*.gz")} == {*EXPECTED}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_verdict_is_right_and_says_why(run, name):
    expected = EXPECTED[name]
    outcome = run("--archive", RECORDINGS / f"{name}.tar.gz")
    assert outcome.code == expected.code, outcome
    summary = (outcome.folder / "summary.md").read_text()
    if expected.code == 1:
        causes = [row for row in outcome.rows(status="failed") if not row["follows"]]
        assert len(causes) == 1, outcome
        assert expected.states in "\n".join(causes[0]["message"].splitlines()[:4]), outcome
    elif expected.states:
        assert summary.count(expected.states) == 1, summary
        assert expected.states in outcome.output
    if expected.code == 0:
        assert len(outcome.rows(status="passed")) > 15
    assert not [words for words in expected.never if words in summary], summary
    written = all_text(outcome.folder) + outcome.output
    assert BEFORE_THE_TOKEN not in written.replace(f"{BEFORE_THE_TOKEN}[hidden]", "")
    if name == "healthy-rancher-mode":
        migration = [row for row in outcome.rows() if "migration" in row["tags"]]
        assert {row["status"] for row in migration} == {"not-applicable"}

    replayed = run("--archive", outcome.folder)
    assert replayed.statuses() == outcome.statuses()
    assert replayed.verdict["notices"] == outcome.verdict["notices"]
