"""The traffic probe: what it may conclude, and that it goes again. `prove` stages its faults."""

import json
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CAPI, Admin, Audit, cli, eventually, needs_real_nodes, read_until

from fleet_acceptance.kube.client import Address, ApiError
from fleet_acceptance.model import probe
from fleet_sandbox.launcher import SandboxProcess

CLUSTER = (CAPI, "clusters", "default", "cluster1")
LEASES = "coordination.k8s.io/v1"
POLICIES = "admissionregistration.k8s.io/v1"


@pytest.fixture(scope="module")
def real():
    needs_real_nodes()
    with SandboxProcess(real_nodes=True) as sandbox:
        sandbox.admin = Admin(sandbox.kubeconfig)
        sandbox.workload = workload_of(sandbox)
        yield sandbox


def workload_of(sandbox):
    return Admin(sandbox.folder / "workloads/default/cluster1.kubeconfig")


def disrupting(sandbox, tag, timeout="90s"):
    target = ("--kubeconfig", sandbox.kubeconfig, "--disposable", "default/cluster1")
    return (*target, "--tags", tag, "--timeout", timeout)


def workers(sandbox):
    return sandbox.admin.get(*CLUSTER)["spec"]["topology"]["workers"]["machineDeployments"]


def leftovers(sandbox):
    names = sandbox.workload.names("v1", "namespaces") + sandbox.admin.names(LEASES, "leases")
    return [name for name in names if "acceptance" in name]


def item(version, kind, name, namespace="", labels=None, **body):
    metadata = {"name": name, "namespace": namespace, "labels": labels or {}}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **body}


def test_traffic_flows_and_the_new_worker_goes_again(real, run):
    before = workers(real)
    outcome = run(*disrupting(real, "@traffic"))
    assert outcome.code == 0, outcome
    first, late = outcome.rows(status="passed")
    assert {"2 paths between nodes", "a Service by its name from 2 nodes"} <= {*first["saw"]}
    assert "4 paths between nodes" in " ".join(late["saw"])
    assert (workers(real), leftovers(real)) == (before, [])
    assert real.admin.names(CAPI, "machines") == ["cluster1-worker"]


def test_a_cluster_that_is_not_disposable_is_left_alone(real, run):
    audit = Audit(real)
    outcome = run("--kubeconfig", real.kubeconfig, "--tags", "@traffic")
    assert {row["status"] for row in outcome.rows()} == {"not-applicable"}
    assert audit.writes() == []


def test_an_image_that_cannot_be_pulled_is_no_broken_network(real, run):
    outcome = run(*disrupting(real, "@pod-traffic", "15s"), "--probe-image", "absent:1")
    (row,) = outcome.rows()
    assert row["status"] == "inconclusive" and "Set `probe-image`" in row["message"], outcome
    assert leftovers(real) == []


def test_a_probe_that_is_not_admitted_is_no_broken_network(real, run):
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"]}
    policy = {
        "matchConstraints": {"resourceRules": [rule | {"resources": ["pods"]}]},
        "validations": [{"expression": "false", "message": "only signed images"}],
    }
    binding = {"policyName": "signed", "validationActions": ["Deny"]}
    kind = "ValidatingAdmissionPolicy"
    real.workload.apply("validatingadmissionpolicies", item(POLICIES, kind, "signed", spec=policy))
    bindings = "validatingadmissionpolicybindings"
    real.workload.apply(bindings, item(POLICIES, f"{kind}Binding", "signed", spec=binding))
    eventually(lambda: not admits_pods(real.workload))
    outcome = run(*disrupting(real, "@pod-traffic"))
    real.workload.delete(POLICIES, bindings, "", "signed")
    eventually(lambda: admits_pods(real.workload))
    (row,) = outcome.rows()
    assert row["status"] == "inconclusive" and "only signed images" in row["message"], outcome
    assert leftovers(real) == []


def admits_pods(workload):
    pod = item("v1", "Pod", "trial", spec={"containers": [{"name": "it", "image": "it"}]})
    try:
        pods = Address("v1", "pods", "default")
        return workload.client.write("POST", pods, pod, "application/json", dryRun="All")
    except ApiError:
        return None


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_probe_and_the_worker_go_however_the_run_ends(real, launch, number):
    before = workers(real)
    process = launch(*disrupting(real, "@late-node", "5m"), "--probe-image", "absent:1")
    read_until(process, "The probe has not started")
    process.send_signal(number)
    process.outcome()
    if number == signal.SIGKILL:
        assert workers(real) != before and len(leftovers(real)) == 2
        swept = cli("sweep", "--kubeconfig", real.kubeconfig, "--yes")
        assert swept.code == 0 and "-probe-" in swept.output, swept
    assert (workers(real), leftovers(real)) == (before, [])
    eventually(lambda: len(real.workload.names("v1", "nodes")) == 2)
    assert real.admin.names(CAPI, "machines") == ["cluster1-worker"]


def test_one_node_says_what_was_not_shown(real, run):
    real.workload.patch(
        "v1", "nodes", "", "cluster1-control-plane", change={"spec": {"taints": []}}
    )
    none = {"machineDeployments": [workers(real)[0] | {"replicas": 0}]}
    real.admin.patch(*CLUSTER, change={"spec": {"topology": {"workers": none}}})
    eventually(lambda: len(real.workload.names("v1", "nodes")) == 1)
    outcome = run(*disrupting(real, "@traffic"))
    (row,) = outcome.rows(status="passed")
    assert "Not shown" in row["message"] and "only one node" in row["message"], outcome
    assert "a Service by its name from 1 node" in row["saw"]


def test_a_node_that_gives_new_pods_no_network_fails(real, run):
    conf = json.dumps({"cniVersion": "0.3.1", "name": "x", "type": "ptp", "ipam": {"type": "gone"}})
    breaker = {
        "name": "it",
        "image": "busybox:1.37.0",
        "command": ["sh", "-c", f"echo '{conf}' >/cni/kindnet.conf"],
        "volumeMounts": [{"name": "cni", "mountPath": "/cni"}],
    }
    spec = {
        "nodeName": "cluster1-control-plane",
        "hostNetwork": True,
        "restartPolicy": "Never",
        "containers": [breaker],
        "volumes": [{"name": "cni", "hostPath": {"path": "/var/lib/cni/net.d"}}],
    }
    real.workload.apply("pods", item("v1", "Pod", "breaker", "default", spec=spec))
    pod = ("v1", "pods", "default", "breaker")
    eventually(lambda: real.workload.get(*pod)["status"]["phase"] == "Succeeded")
    outcome = run(*disrupting(real, "@pod-traffic", "15s"))
    (row,) = outcome.rows(status="failed")
    assert "get no network on these nodes: cluster1-control-plane" in row["message"]
    assert 'failed to find plugin "gone"' in row["message"]


def test_stand_in_nodes_are_never_probed(stage, run):
    sandbox = stage()
    audit = Audit(sandbox)
    outcome = run(*disrupting(sandbox, "@traffic"))
    assert outcome.code == 2 and audit.writes() == []
    assert [("no Linux containers" in row["message"]) for row in outcome.rows()] == [True, True]


def test_sweep_obeys_no_journal_that_names_what_no_run_made(stage):
    sandbox, run = stage(), {"fleet-acceptance/run": "20270101-000000-abcdef"}
    workload_of(sandbox).apply("namespaces", item("v1", "Namespace", "shop", labels=run))
    spec = {"clusterName": "other", "replicas": 2}
    group = item(CAPI, "MachineDeployment", "own", "default", spec=spec)
    uid = sandbox.admin.apply("machinedeployments", group)["metadata"]["uid"]
    address = {"api_version": CAPI, "plural": "machinedeployments", "namespace": "default"}
    undo = {"address": address | {"name": "own", "uid": uid}, "path": ["spec", "replicas"]}
    journal = {"format": 2, "probes": {"shop": "default/cluster1"}, "undo": [undo | {"value": 0}]}
    lease = item(LEASES, "Lease", "fleet-acceptance-forged", "default", run, spec={})
    lease["metadata"]["annotations"] = {"fleet-acceptance/ledger": json.dumps(journal)}
    sandbox.admin.apply("leases", lease)
    outcome = cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes")
    sandbox.admin.delete(LEASES, "leases", "default", "fleet-acceptance-forged")
    assert outcome.code == 2 and "no run makes that change" in outcome.output, outcome
    assert sandbox.admin.get(CAPI, "machinedeployments", "default", "own")["spec"] == spec
    assert "deletionTimestamp" not in str(workload_of(sandbox).get("v1", "namespaces", "", "shop"))


@given(st.integers(1, 300))
def test_each_node_calls_and_is_called_by_a_bounded_number_of_others(nodes):
    calls = [(own, peer) for own in range(nodes) for peer in probe.peers_of(own, nodes)]
    assert len(set(calls)) == len(calls) == nodes * min(nodes - 1, probe.PEERS)
    assert all(own != peer for own, peer in calls)
    assert nodes == 1 or {peer for _, peer in calls} == set(range(nodes))
