"""Whole installations, recorded from real controllers or staged from bug reports."""

import pytest
from support import ROOT, all_text

RECORDINGS = ROOT.parent / "shared/recordings"
pytestmark = pytest.mark.skipif(not RECORDINGS.exists(), reason="no copy of the recordings")

BROKEN = {
    "double-registration": "lacks the annotation provisioning.cattle.io/externally-managed",
    "rancher-never-connects": "connection refused",
    "helmop-version-refused": "9.9.9",
    "agent-distrusts-ca": "unknown authority",
    "cluster-namespace-lost": "cluster-default-cluster1-",
    "staged-other-cni-never-arrives": "cluster1-worker",
    "staged-rancher-mode-calico-down": "cluster1-",
    "staged-rancher-mode-add-on-reaches-only-a-sibling": "calico-cni",
    "staged-paused-add-on-never-applied": "has never been applied",
    "staged-imported-but-nobody-registers": "Nobody registers",
    "staged-two-caapf-controllers": "CAAPF is installed 2 times",
    "staged-agent-pod-not-admitted": "PodSecurity",
    "staged-rollout-held-by-offline-peer": "edge-7",
}
HEALTHY = (
    "healthy-caapf",
    "healthy-rancher-mode",
    "staged-cluster-deletion-stuck-on-machine",
    "staged-healthy-calico-from-a-helm-chart-proxy",
    "staged-healthy-pool-is-part-of-the-pod-cidr",
    "staged-healthy-workload-runs-own-rancher",
    "staged-healthy-turtles-nightly",
)


def roots(outcome):
    return [row["message"] for row in outcome.rows(status="failed") if not row["follows"]]


@pytest.mark.parametrize(("name", "fact"), BROKEN.items())
def test_one_fault_is_one_failure_that_states_the_fact(run, name, fact):
    outcome = run("--archive", RECORDINGS / f"{name}.tar.gz")
    assert outcome.code == 1, outcome
    (message,) = roots(outcome)
    assert fact in message
    (failing,) = {row["cluster"] for row in outcome.rows(status="failed") if not row["follows"]}
    assert failing == "management" or "BROKEN" in message
    written = all_text(outcome.folder)
    for guess in ("Likely", "already in use", "older than", "/v3/import/"):
        assert guess not in written
    replayed = run("--archive", outcome.folder)
    assert replayed.statuses() == outcome.statuses()


@pytest.mark.parametrize("name", HEALTHY)
def test_no_false_alarm(run, name):
    outcome = run("--archive", RECORDINGS / f"{name}.tar.gz")
    assert outcome.code == 0, outcome
    assert len(outcome.rows(status="passed")) > 15
    if "deletion" in name:
        assert "default/leaving" in outcome.output
        assert "default/leaving" in (outcome.folder / "summary.md").read_text()
    if "rancher-mode" in name:
        migration = [row for row in outcome.rows() if "migration" in row["tags"]]
        assert {row["status"] for row in migration} == {"not-applicable"}
