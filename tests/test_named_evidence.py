"""Evidence from objects that a finding does not hold, and that another object leads to."""

import pytest
from edits import NEVER_SEEN, NO_REGISTRATION, Copy, ago, condition, installation, metadata, spec

from fleet_acceptance.checks import agent, bundles, installed, nodes, registration
from fleet_acceptance.checks.findings import all_of
from fleet_acceptance.diagnosis import evidence
from fleet_acceptance.model.core import Node, Pod
from fleet_acceptance.model.fleet import BundleDeployment, RegistrationRequest


def add_on_that_says(complaint, *edits, **more):
    change = condition("Ready", "False", complaint)
    change["status"] |= {"ready": False, **more}
    return installation(("m", BundleDeployment, "calico", change), *edits).to_be_explained()


def best_quote(cluster, findings):
    return evidence.gather(cluster, next(iter(findings)))[0]


def failed_job(namespace):
    owner = {"kind": "Job", "name": "migrate", "uid": namespace}
    pod = metadata(name="migrate-x", namespace=namespace, ownerReferences=[owner], labels=None)
    return "w", Pod, "fleet-agent", Copy(pod | {"status": {"phase": "Failed"}})


@pytest.mark.parametrize(
    ("complaint", "namespaces", "is_quoted"),
    [
        ("hooks failed: job migrate failed", ["shop"], True),
        ("job.batch shop/migrate [error]", ["shop", "other"], True),
        ("hooks failed: job migrate failed", ["shop", "other"], False),
        ("job.batch shop/migrate [error]", ["other"], False),
        ("hooks failed: job migrate-2 failed", ["shop"], False),
    ],
)
def test_a_failed_job_is_heard_if_fleet_names_it(complaint, namespaces, is_quoted):
    cluster = add_on_that_says(complaint, *map(failed_job, namespaces))
    cluster.workload.mirror.log = lambda home, *_: [f"ERROR no schema in {home}"]
    quote = best_quote(cluster, bundles.has_its_bundles(cluster))
    assert quote.text == ("ERROR no schema in shop" if is_quoted else complaint)


@pytest.mark.parametrize(("reason", "is_quoted"), [("Evicted", True), ("DNSConfigForming", False)])
def test_an_ended_pod_is_heard_on_what_stopped_it(reason, is_quoted):
    complaint = "job.batch shop/migrate [error]"
    *target, pod = failed_job("shop")
    pod["status"]["containerStatuses"] = None
    cluster = add_on_that_says(complaint, (*target, pod))
    involved = {"kind": "Pod", "name": "migrate-x"}
    event = {"type": "Warning", "reason": reason, "message": "no disk", "involvedObject": involved}
    cluster.workload.mirror.log = lambda *_: []
    cluster.workload.mirror.events = lambda _: [event]
    quote = best_quote(cluster, bundles.has_its_bundles(cluster))
    assert quote.text == ("no disk" if is_quoted else complaint)


@pytest.mark.parametrize(("name", "is_quoted"), [("web", True), ("web-admin", False)])
def test_the_events_of_any_kind_are_heard_if_fleet_names_the_object(name, is_quoted):
    claim = {"apiVersion": "v1", "kind": "Service", "namespace": "shop", "name": name}
    complaint = "service.v1 shop/web [progressing] Load balancer is being provisioned"
    cluster = add_on_that_says(complaint, resources=[claim])
    event = {"type": "Warning", "message": "no quota", "involvedObject": claim | {"uid": "1"}}
    cluster.workload.mirror.events = lambda _: [event]
    quote = best_quote(cluster, bundles.has_its_bundles(cluster))
    assert quote.text == ("no quota" if is_quoted else complaint)


@pytest.mark.parametrize(("complaint", "state"), [("", "ready"), ("web missing", "installed")])
def test_fleet_is_not_said_to_call_ready_what_it_complains_of(complaint, state):
    claim = {"apiVersion": "apps/v1", "kind": "Deployment", "namespace": "shop", "name": "web"}
    cluster = add_on_that_says(complaint, ready=True, resources=[claim])
    (finding,) = installed.all_are_there(cluster)
    assert f" as {state} on " in finding.text


def controller_logs(cluster, namespace, app, line):
    pod = metadata(name="p", namespace=namespace, labels={"app": app})
    cluster.management.mirror.listed = lambda *_: [Pod(pod | spec(containers=[{"name": "a"}]))]
    cluster.management.mirror.log = lambda *_: [f"{ago(0)} {line}"]


def test_fleet_is_heard_on_a_request_that_it_has_not_granted():
    pending = metadata(name="request-x") | {"status": None}
    cluster = installation(NEVER_SEEN, ("m", RegistrationRequest, "", pending))
    line = "ERROR error syncing 'default/request-x': exceeded quota"
    controller_logs(cluster, "cattle-fleet-system", "fleet", line)
    assert best_quote(cluster, agent.has_registered(cluster)).text == line


@pytest.mark.parametrize(("said", "explains"), [("reconcile failed", True), ("it is slow", False)])
def test_a_failed_reconciliation_explains_even_as_a_warning(said, explains):
    cluster = installation(NO_REGISTRATION)
    controller_logs(cluster, "fleet-addon-system", "caapf", f"WARN {said}: default/cluster1")
    assert best_quote(cluster, registration.registered(cluster)).explains == explains


@pytest.mark.parametrize(
    ("scheduler_says", "claim", "is_quoted"),
    [
        ("pod has unbound immediate PersistentVolumeClaims", "data", True),
        ("pod has unbound immediate PersistentVolumeClaims", "other", False),
        ("Insufficient cpu", "data", False),
    ],
)
def test_a_claim_is_heard_if_its_pod_waits_for_it(scheduler_says, claim, is_quoted):
    waits = spec(nodeName=None, volumes=[{"persistentVolumeClaim": {"claimName": "data"}}])
    waits |= condition("PodScheduled", "False", scheduler_says)
    cluster = installation(("w", Pod, "fleet-agent", waits)).to_be_explained()
    involved = {"kind": "PersistentVolumeClaim", "name": claim}
    event = {"type": "Warning", "message": "no such class", "involvedObject": involved}
    cluster.workload.mirror.events = lambda _: [event]
    quotes = evidence.gather(cluster, next(iter(all_of(*agent.AT_WORK)(cluster))))
    assert ([quote.text for quote in quotes[:1]] == ["no such class"]) == is_quoted


@pytest.mark.parametrize(("suffix", "is_quoted"), [("", True), ("-2", False)])
def test_the_cloud_is_heard_on_a_node_that_it_has_not_initialized(suffix, is_quoted):
    taint = {"key": "node.cloudprovider.kubernetes.io/uninitialized", "effect": "NoSchedule"}
    cloud = Copy(metadata(name="cloud-controller-manager-1", namespace="kube-system", labels=None))
    cluster = installation(("w", Node, "", spec(taints=[taint])), ("w", Pod, "fleet-agent", cloud))
    finding = next(iter(nodes.are_ready(cluster)))
    line = f"ERROR error syncing '{finding.subject}{suffix}': access denied"
    cluster.workload.mirror.log = lambda *_: [line]
    assert (line in [quote.text for quote in evidence.gather(cluster, finding)]) == is_quoted


def test_an_init_container_that_does_not_finish_is_heard():
    waits = {"name": "wait", "state": {"running": {"startedAt": ago(600)}}}
    main = {"name": "fleet-agent", "state": {"waiting": {"reason": "PodInitializing"}}}
    change = {"conditions": [], "initContainerStatuses": [waits], "containerStatuses": [main]}
    change["phase"] = "Pending"
    cluster = installation(("w", Pod, "fleet-agent", {"status": change})).to_be_explained()
    cluster.workload.mirror.log = lambda _, __, name: ["can't find db"] if name == "wait" else []
    (finding,) = agent.is_running(cluster)
    assert finding.text.endswith("its init container wait has not finished.")
    assert best_quote(cluster, [finding]).text == "can't find db"
