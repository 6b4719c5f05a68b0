"""However a scenario that added a worker ends, only that worker's Machine goes."""

import json
import signal
import time

import pytest
from support import CAPI, Audit, cli, eventually, read_until

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, ApiError

CLUSTER = (CAPI, "clusters", "default", "cluster1")
ORIGINAL = (CAPI, "machines", "default", "cluster1-worker")
LEASES = "coordination.k8s.io/v1"
POLICIES = "admissionregistration.k8s.io/v1"
FEATURE = """\
@disruptive
Feature: Scaling
  Scenario: One more worker
    Given a disposable cluster
    And it has workers that can be scaled
    When a worker joins it
"""
TO_THE_END = """\
    Then all its nodes are Ready
    When the worker is taken away
    Then it has no more nodes than before
"""
STAYS = "Then Fleet knows it\nAnd it stays that way"


@pytest.fixture
def sandbox(stage):
    """Has one worker, whose name makes it Cluster API's first choice when it scales down."""
    staged = stage()
    for size in (0, 1):
        resize(staged, size)
        eventually(lambda size=size: len(machines(staged)) == size)
    eventually(lambda: (staged.admin.get(*ORIGINAL) or {}).get("status"))
    time.sleep(1)  # A Machine's age is known to the second, and no real one starts within one.
    return staged


@pytest.fixture
def scale(launch, tmp_path):
    def launched(sandbox, steps, timeout="60s"):
        (tmp_path / "scaling.feature").write_text(FEATURE + steps)
        target = ("--kubeconfig", sandbox.kubeconfig, "--disposable", "default/cluster1")
        return launch(tmp_path / "scaling.feature", *target, "--hold=10m", "--timeout", timeout)

    return launched


def resize(sandbox, size):
    groups = [{"class": "worker", "name": "workers", "replicas": size}]
    change = {"spec": {"topology": {"workers": {"machineDeployments": groups}}}}
    sandbox.admin.patch(*CLUSTER, change=change)


def size_of(sandbox):
    (group,) = sandbox.admin.get(*CLUSTER)["spec"]["topology"]["workers"]["machineDeployments"]
    return group["replicas"]


def machines(sandbox):
    items = sandbox.admin.client.get(f"/apis/{CAPI}/machines")["items"]
    return {item["metadata"]["uid"]: item["metadata"].get("annotations") for item in items}


def assert_back_to(before, sandbox):
    eventually(lambda: len(machines(sandbox)) == len(before))
    assert (machines(sandbox), size_of(sandbox)) == (before, len(before))
    assert not [name for name in sandbox.admin.names(LEASES, "leases") if "acceptance" in name]


def sweep(sandbox):
    return cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes")


def test_left_to_itself_cluster_api_removes_the_original_worker(sandbox):
    resize(sandbox, 2)
    eventually(lambda: (sandbox.admin.get(*ORIGINAL[:3], "cluster1-worker2") or {}).get("status"))
    resize(sandbox, 1)
    assert eventually(lambda: sandbox.admin.get(*ORIGINAL) is None)


def test_the_new_machine_goes_on_every_exit_path(sandbox, scale):
    before = machines(sandbox)
    outcome = scale(sandbox, TO_THE_END).outcome()
    assert outcome.code == 0, outcome
    assert_back_to(before, sandbox)

    outcome = scale(sandbox, 'Then its pod network is "10.9.0.0/16"', "4s").outcome()
    assert outcome.code == 1, outcome
    assert_back_to(before, sandbox)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
        process = scale(sandbox, STAYS)
        read_until(process, "watching that")
        process.send_signal(number)
        process.outcome()
        if number == signal.SIGKILL:
            assert size_of(sandbox) == 2 and sweep(sandbox).code == 0
        assert_back_to(before, sandbox)


def test_a_second_run_adds_no_worker_beside_that_of_the_first(sandbox, scale):
    before = machines(sandbox)
    first = scale(sandbox, STAYS)
    read_until(first, "watching that")
    second = scale(sandbox, TO_THE_END).outcome()
    (row,) = second.rows(status="inconclusive")
    assert "is changing clusters.cluster.x-k8s.io default/cluster1" in row["message"], second
    assert size_of(sandbox) == 2
    first.send_signal(signal.SIGINT)
    first.outcome()
    assert_back_to(before, sandbox)
    assert "fleet-acceptance/changed-by" not in json.dumps(sandbox.admin.get(*CLUSTER))


def add_a_worker_as_release_0_2_did(sandbox, run, holder=None):
    """That release did not sign the cluster, so several of its runs could add a worker each."""
    size = size_of(sandbox)
    address = {"api_version": CAPI, "plural": "clusters", "namespace": "default"}
    address |= {"name": "cluster1", "uid": sandbox.admin.get(*CLUSTER)["metadata"]["uid"]}
    path = ["spec", "topology", "workers", "machineDeployments", "workers", "replicas"]
    undo = {"address": address, "path": path, "value": size, "if_still": size + 1, "after": None}
    journal = json.dumps({"format": 2, "created": [], "undo": [undo], "probes": {}})
    metadata = {"name": f"fleet-acceptance-{run}", "namespace": "default"}
    metadata |= {"labels": {"fleet-acceptance/run": run}}
    metadata |= {"annotations": {"fleet-acceptance/ledger": journal}}
    lease = {"apiVersion": LEASES, "kind": "Lease", "metadata": metadata, "spec": holder or {}}
    sandbox.admin.apply("leases", lease)
    resize(sandbox, size + 1)
    added = (*ORIGINAL[:3], f"cluster1-worker{size + 1}")
    eventually(lambda: (sandbox.admin.get(*added) or {}).get("status"))


def test_sweep_removes_the_workers_of_two_runs_newest_first(sandbox):
    before = machines(sandbox)
    add_a_worker_as_release_0_2_did(sandbox, "first")
    time.sleep(1)  # Ages are known to the second.
    alive = {"holderIdentity": "elsewhere/1", "renewTime": clock.stamp(clock.now(), "microseconds")}
    add_a_worker_as_release_0_2_did(sandbox, "second", alive)
    swept = sweep(sandbox)
    assert (swept.code, size_of(sandbox)) == (2, 3), swept
    lease = (LEASES, "leases", "default", "fleet-acceptance-second")
    sandbox.admin.patch(*lease, change={"spec": {"holderIdentity": None}})
    assert sweep(sandbox).code == 0
    assert_back_to(before, sandbox)


def test_sweep_removes_the_new_machine_of_a_lease_that_release_0_2_wrote(sandbox):
    before = machines(sandbox)
    add_a_worker_as_release_0_2_did(sandbox, "old")

    def mark_the_original(value):
        annotations = {"cluster.x-k8s.io/delete-machine": value}
        sandbox.admin.patch(*ORIGINAL, change={"metadata": {"annotations": annotations}})

    mark_the_original("yes")
    refused = sweep(sandbox)
    assert refused.code == 2 and "in place of the new worker" in refused.output, refused
    assert size_of(sandbox) == 2
    mark_the_original(None)
    assert sweep(sandbox).code == 0
    assert_back_to(before, sandbox)


def test_a_machine_that_gets_no_node_is_explained_and_goes(sandbox, scale):
    resize(sandbox, 5)  # With the control plane, that is all the nodes that the sandbox runs.
    eventually(lambda: len(machines(sandbox)) == 5)
    time.sleep(1)
    before = machines(sandbox)
    outcome = scale(sandbox, TO_THE_END, "5s").outcome()
    (row,) = outcome.rows(status="inconclusive")
    assert "Machine default/cluster1-worker6 has no Node" in row["message"], outcome
    assert "InfrastructureReady: The sandbox runs at most 6 nodes" in row["message"]
    assert "agent" not in row["message"]
    assert_back_to(before, sandbox)


def test_the_size_is_put_back_when_no_machine_was_ever_made(sandbox, scale):
    before = machines(sandbox)
    rule = {"apiGroups": ["cluster.x-k8s.io"], "apiVersions": ["*"], "operations": ["CREATE"]}
    policy = {
        "matchConstraints": {"resourceRules": [rule | {"resources": ["machines"]}]},
        "validations": [{"expression": "false", "reason": "Forbidden"}],
    }
    binding = {"policyName": "quota", "validationActions": ["Deny"]}
    for kind, plural, spec in (
        ("Policy", "policies", policy),
        ("PolicyBinding", "policybindings", binding),
    ):
        item = {"apiVersion": POLICIES, "kind": f"ValidatingAdmission{kind}", "spec": spec}
        sandbox.admin.apply(f"validatingadmission{plural}", item | {"metadata": {"name": "quota"}})
    try:
        eventually(lambda: not admits_machines(sandbox))
        outcome = scale(sandbox, TO_THE_END, "2s").outcome()
    finally:
        sandbox.admin.delete(POLICIES, "validatingadmissionpolicybindings", "", "quota")
        eventually(lambda: admits_machines(sandbox))
    (row,) = outcome.rows(status="inconclusive")
    assert "should have 2 workers in workers, but Cluster API has brought up 1" in row["message"]
    assert_back_to(before, sandbox)


def admits_machines(sandbox):
    machine = {"apiVersion": CAPI, "kind": "Machine", "metadata": {"name": "trial"}}
    try:
        collection = Address(*ORIGINAL[:3])
        return sandbox.admin.client.write(
            "POST", collection, machine, "application/json", dryRun="All"
        )
    except ApiError:
        return None


def test_a_cluster_without_a_class_is_scaled_by_its_own_machine_deployment(stage, scale):
    sandbox = stage("healthy-no-class")
    for name, cluster in (("a-neighbours", "other"), ("default", "cluster1")):
        group = {"apiVersion": CAPI, "kind": "MachineDeployment"}
        group |= {"metadata": {"name": name, "namespace": "default"}}
        group |= {"spec": {"clusterName": cluster, "replicas": 1}}
        sandbox.admin.apply("machinedeployments", group)
    before, audit = machines(sandbox), Audit(sandbox)
    outcome = scale(sandbox, TO_THE_END).outcome()
    assert outcome.code == 0, outcome
    written = [event["objectRef"] for event in audit.writes()]
    names = [target["name"] for target in written if target["resource"] != "leases"]
    # It is signed, made larger, and put back once the new Machine is marked.
    assert names == ["default", "default", "cluster1-worker2", "default"]
    assert machines(sandbox) == before
