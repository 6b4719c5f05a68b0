"""The checks of the management cluster's controllers."""

import installations
import pytest
from edits import (
    GONE,
    KEY,
    LONG_AGO,
    Copy,
    ago,
    cause_of,
    condition,
    installation,
    metadata,
    pod_template,
    spec,
    status,
)
from installations import CAPI_CLUSTER, RANCHER_CLUSTER, labels, management, together, workload
from table.parts import first_container

from fleet_acceptance.checks import bundles, control_plane, controllers, preconditions, rancher
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.diagnosis import evidence
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.mirror import Feed, Reading
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS, controller_parts
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster, Expectations
from fleet_acceptance.model.controllers import ControllerLease
from fleet_acceptance.model.core import Deployment, Node, Pod
from fleet_acceptance.model.fleet import (
    Bundle,
    FleetCluster,
    HelmOp,
)
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link


@pytest.mark.parametrize(
    ("restarts", "up_for", "fails"), [(40, 5, True), (40, 300, False), (2, 5, False)]
)
def test_a_controller_that_is_up_between_two_crashes(restarts, up_for, fails):
    last = {"exitCode": 137, "startedAt": ago(up_for + 320), "finishedAt": ago(up_for + 300)}
    container = {"name": "a", "restartCount": restarts}
    container["state"] = {"running": {"startedAt": ago(up_for)}}
    state = condition("Ready", "True")["status"]
    state["containerStatuses"] = [container | {"lastState": {"terminated": last}}]
    cluster = installation()
    cluster.management.mirror.listed = lambda _, namespace: [
        Pod(metadata(name="p", namespace=namespace, labels={"app": "caapf"}) | {"status": state})
    ]
    assert bool(list(controllers.available(cluster))) == fails


def shard(change=None):
    return (
        "m",
        Deployment,
        "fleet-controller",
        Copy(metadata(name="helmops-shard-a") | (change or {})),
    )


SHARD_DOWN = shard(status(availableReplicas=None))

SHARD_STOPPED = shard(status(availableReplicas=None) | spec(replicas=0))

SHARD_LABEL = metadata(labels={"fleet.cattle.io/shard-ref": "a"})

FOR_THE_SHARD = "m", Bundle, "calico", SHARD_LABEL

CLUSTER_IN_THE_SHARD = "m", FleetCluster, "cluster1", SHARD_LABEL

SHARD_LEASE = metadata(name="fleet-helmops-leader-election-shard-a") | spec(renewTime=LONG_AGO)

OTHER_IMAGE = pod_template(containers=[{"name": "a", "image": "exporter:v1"}])


@pytest.mark.parametrize(
    ("edits", "fails"),
    [
        ([shard()], False),
        ([SHARD_DOWN], True),
        ([shard(), ("m", ControllerLease, "fleet-helmops", Copy(SHARD_LEASE))], True),
        ([("m", ControllerLease, "fleet-helmops", Copy(SHARD_LEASE))], False),
        ([SHARD_STOPPED], False),
        ([SHARD_STOPPED, FOR_THE_SHARD], True),
        ([SHARD_STOPPED, CLUSTER_IN_THE_SHARD], True),
        ([shard(metadata(name="fleet-controller-shard-a")), CLUSTER_IN_THE_SHARD], False),
        ([shard(), FOR_THE_SHARD], True),
        ([shard(metadata(name="fleet-controller-shard-a")), FOR_THE_SHARD], False),
        ([shard(status(availableReplicas=None) | OTHER_IMAGE)], True),
        (
            [shard(status(availableReplicas=None) | OTHER_IMAGE | metadata(name="db-shard-a"))],
            False,
        ),
    ],
)
def test_each_of_fleets_shards_is_at_work(edits, fails):
    assert bool(controllers.at_work()(installation(*edits))) == fails


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        ("a", "helmops-shard-a, has no available replica"),
        ("b", "shard b is not installed"),
        (None, "HelmOp classes/calico-cni"),
    ],
)
def test_a_shard_explains_only_what_is_labelled_for_it(label, cause):
    labelled = "m", HelmOp, "calico", metadata(labels={"fleet.cattle.io/shard-ref": label})
    controller = shard(metadata(name="fleet-controller-shard-a"))
    cluster = installation(controller, SHARD_DOWN, labelled, ("m", Bundle, "calico", GONE))
    (finding,) = bundles.has_its_bundles(cluster)
    assert cause in cause_of(cluster, finding).text
    assert (cause_of(cluster, finding) is finding) == (label is None)


def test_shards_that_share_a_selector_each_have_their_own_pods():
    cluster = installation(shard())
    main, other = sorted(cluster.management.within(Deployment, "cattle-fleet-system"), key=str)
    shared = main.at("spec.selector.matchLabels")
    marks = (shared | {"fleet.cattle.io/shard-id": name} for name in ("", "a"))
    pods = [Pod(metadata(name="p", namespace=main.namespace, labels=own)) for own in marks]
    cluster.management.mirror.listed = lambda *_: pods
    assert [controller_parts.pods(cluster, [part]) for part in (main, other)] == [
        pods[:1],
        pods[1:],
    ]


def test_a_control_plane_is_lost_only_if_it_cannot_be_read():
    cluster = installation(("m", CapiCluster, KEY, condition("ControlPlaneAvailable", "False")))
    assert list(control_plane.is_not_lost(cluster)) == []
    cluster.workload.mirror.feeds[Node] = Feed(Node, "it")
    assert [finding.link for finding in control_plane.is_not_lost(cluster)] == [Link.CONTROL_PLANE]


def program(name, image, *changes, command=None):
    """Adds a Deployment that is available."""
    containers = [{"name": "main", "image": image} | ({"command": [command]} if command else {})]
    return management.add(
        "apps/v1",
        "Deployment",
        name,
        spec(replicas=1, selector={"matchLabels": {"app": name.split("/")[1]}}),
        pod_template(containers=containers),
        status(availableReplicas=1),
        *changes,
    )


def provider(name, label, *changes, image="provider:v1"):
    return program(name, image, labels({"cluster.x-k8s.io/provider": label}), *changes)


def docker_with(namespace, flag):
    container = {"name": "main", "image": "provider:v1", "args": [flag]}
    return provider(
        f"{namespace}/capd", "infrastructure-docker", pod_template(containers=[container])
    )


def lease(name, holder, age):
    timing = spec(holderIdentity=holder, renewTime=installations.ago(age), leaseDurationSeconds=15)
    return management.add("coordination.k8s.io/v1", "Lease", name, timing)


def webhook(group="management.cattle.io", resource="clusters", operation="CREATE", **fields):
    hook = {
        "clientConfig": {"service": {"namespace": "policy", "name": "hook"}},
        "rules": [{"apiGroups": [group], "resources": [resource], "operations": [operation]}],
    }
    version, kind = "admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"
    return together(
        management.add(version, kind, "gate", {"webhooks": [hook | fields]}),
        management.add("v1", "Service", "default/another"),
    )


def without_logs(recording):
    recording.files = {path: text for path, text in recording.files.items() if ".log" not in path}


def removed(name):
    return management.remove("Deployment", name)


DOWN = status(availableReplicas=0)
SERVICE = management.add("v1", "Service", "policy/hook", spec(selector={"app": "server"}))
DEAD_SERVER = together(SERVICE, program("policy/server", "server:v1", DOWN))
ELSEWHERE_ONLY = {"matchLabels": {"policy": "on"}}
NO_FINALIZERS = management.patch(CAPI_CLUSTER, "*", metadata(finalizers=None))
DOCKER = provider("a/capd", "infrastructure-docker")
KUBEADM = together(provider("b/c", "control-plane-k"), provider("b/d", "bootstrap-k", image="b:v1"))
ROLES = {
    "a Rancher with another release name": (
        "",
        [removed("*/rancher"), program("cattle-system/prod-rancher", "rancher:v2.14.0")],
    ),
    "that Rancher is down": (
        "prod-rancher, has no available",
        [removed("*/rancher"), program("cattle-system/prod-rancher", "rancher:v2.14.0", DOWN)],
    ),
    "Rancher in Docker": (
        "",
        [removed("*/rancher"), lease("kube-system/cattle-controllers", "0123456789ab", 1)],
    ),
    "no Rancher": ("Rancher is not installed", [removed("*/rancher")]),
    "no Turtles, but its finalizer": ("Turtles is not installed", [removed("*/*turtles*")]),
    "no Turtles, but its records": (
        "clusters that it imported",
        [removed("*/*turtles*"), NO_FINALIZERS],
    ),
    "no CAPI": ("CAPI is not installed", [removed("*/capi-*")]),
    "a CAPI with another name": ("", [removed("*/capi-*"), provider("a/core", "cluster-api")]),
    "another program in Turtles' image": ("", [program("a/b", "turtles:v1", command="./backup")]),
    "another program in Fleet's image is down": (
        "",
        [
            management.copy(
                "Deployment",
                "*/fleet-controller",
                "cattle-fleet-system/monitor",
                first_container(command=["fleet"]),
                DOWN,
            )
        ],
    ),
    "a second Turtles": (
        "Turtles is installed 2 times",
        [program("a/b", "turtles:v1", command="/manager")],
    ),
    "a second CAAPF by its label": ("CAAPF is installed 2 times", [provider("a/b", "addon-fleet")]),
    "a second CAAPF by its image": ("CAAPF is installed 2 times", [program("a/b", "caapf:v1")]),
    "a provider is down": (
        "provider ipam-x, Deployment a/b, has no",
        [provider("a/b", "ipam-x", DOWN)],
    ),
    "a provider with two programs": (
        "",
        [DOCKER, KUBEADM, provider("a/helper", "infrastructure-docker", image="helper:v1")],
    ),
    "a provider twice": (
        "infrastructure-docker is installed 2 times",
        [DOCKER, KUBEADM, provider("old/capd", "infrastructure-docker")],
    ),
    "a provider for each namespace": (
        "",
        [KUBEADM, *(docker_with(name, f"--namespace={name}") for name in ("a", "b"))],
    ),
    "a provider for one namespace, beside one for all": (
        "infrastructure-docker is installed 2 times",
        [DOCKER, KUBEADM, docker_with("b", "--namespace=b")],
    ),
    "a provider twice, each with a lease of its own": (
        "infrastructure-docker is installed 2 times",
        [KUBEADM, *(docker_with(name, f"--leader-election-namespace={name}") for name in "ab")],
    ),
    "a provider has lost its lease": (
        "a/capd is not at work",
        [DOCKER, KUBEADM, lease("a/new", "capd-5d9f-x2x4z_1234", 900)],
    ),
    "a provider has left an old lease": (
        "",
        [DOCKER, KUBEADM, lease("a/old", "capd-1-a_1", 900), lease("a/new", "capd-2-b_2", 1)],
    ),
    "a webhook works": ("", [webhook(), SERVICE, program("policy/server", "server:v1")]),
    "its server is down": ("policy/server, has no available replica", [webhook(), DEAD_SERVER]),
    "its server is gone": ("policy/hook leads to no working pod", [webhook(), SERVICE]),
    "its Service is gone": ("policy/hook does not exist", [webhook()]),
    "it guards everything": ("An import cannot write", [webhook("*", "*", "*"), DEAD_SERVER]),
    "it fails open": ("", [webhook(failurePolicy="Ignore"), DEAD_SERVER]),
    "it guards another kind": ("", [webhook("networking.k8s.io", "ingresses"), DEAD_SERVER]),
    "it guards deletions": ("", [webhook(operation="DELETE"), DEAD_SERVER]),
    "it guards chosen objects": ("", [webhook(objectSelector=ELSEWHERE_ONLY), DEAD_SERVER]),
    "it guards Fleet's requests": (
        "cannot write clusterregistrations",
        [webhook("fleet.cattle.io", "clusterregistrations"), DEAD_SERVER],
    ),
    "it guards a kind that has no namespace": (
        "cannot write contents",
        [webhook("fleet.cattle.io", "contents", namespaceSelector=ELSEWHERE_ONLY), DEAD_SERVER],
    ),
    "it guards the namespace that Fleet made for the cluster": (
        "cannot write secrets",
        [
            webhook("", "secrets", namespaceSelector=ELSEWHERE_ONLY),
            management.patch("Namespace", "cluster-default-*", labels({"policy": "on"})),
            DEAD_SERVER,
        ],
    ),
    "it guards Rancher's workspace": (
        "cannot write secrets",
        [
            webhook("", "secrets", namespaceSelector=ELSEWHERE_ONLY),
            management.add("v1", "Namespace", "workspace", labels({"policy": "on"})),
            management.patch(RANCHER_CLUSTER, "c-*", spec(fleetWorkspaceName="workspace")),
            DEAD_SERVER,
        ],
    ),
    "it guards other namespaces": (
        "",
        [webhook("", "secrets", namespaceSelector=ELSEWHERE_ONLY), DEAD_SERVER],
    ),
}


def recorded_with(folder, *edits):
    archive = installations.write(folder, *edits)
    source = ArchiveSource(archive, MANAGEMENT_KINDS, WORKLOAD_KINDS)
    return Cluster(source, Expectations(Mode.CAAPF, waits=False), KEY, Reading(source.now()))


@pytest.mark.parametrize("name", ROLES)
def test_a_controller_is_known_by_its_role(name, tmp_path):
    says, edits = ROLES[name]
    texts = [finding.text for finding in controllers.at_work()(recorded_with(tmp_path, *edits))]
    assert any(says in text for text in texts) if says else texts == [], texts


def test_ranchers_own_error_is_heard_when_turtles_is_in_charge(tmp_path):
    error = "error syncing 'c-jhsbv': handler cluster-registration-token: server-url is unset"
    rancher_pod = management.copy(
        "Pod", "cattle-turtles-system/*", "cattle-system/rancher", labels({"app": "rancher"})
    )
    unfinished = management.patch(RANCHER_CLUSTER, "*", status(conditions=None))
    edits = without_logs, rancher_pod, management.log("cattle-system/rancher", error), unfinished
    cluster = recorded_with(tmp_path, *edits)
    (finding,) = rancher.connected(cluster)
    assert evidence.gather(cluster, finding)[0].text.endswith("token: server-url is unset")


def test_turtles_rules_still_apply_once_it_is_deleted(tmp_path):
    assert preconditions.imported_by_turtles(recorded_with(tmp_path, removed("*/*turtles*"))) == []


@pytest.mark.parametrize(
    ("guarded", "cause"),
    [("management.cattle.io", Link.CONTROLLERS), ("fleet.cattle.io", Link.IN_RANCHER)],
)
def test_a_dead_webhook_explains_only_the_kind_that_it_guards(guarded, cause, tmp_path):
    edits = management.remove(RANCHER_CLUSTER), webhook(guarded), DEAD_SERVER
    cluster = recorded_with(tmp_path, *edits)
    (finding,) = rancher.listed_as_marked(cluster)
    assert cause_of(cluster, finding).link is cause


@pytest.mark.parametrize(
    ("logged", "said"),
    [
        ('level=error msg="no quota for default/another"', "job of Turtles, and it has logged no"),
        ('level=error msg="no quota for default/cluster1"', "no quota"),
    ],
)
def test_the_controller_is_quoted_or_named(logged, said, tmp_path):
    edits = management.remove(RANCHER_CLUSTER), management.log("cattle-turtles-system/*", logged)
    cluster = recorded_with(tmp_path, without_logs, *edits)
    (finding,) = rancher.listed_as_marked(cluster)
    (quote,) = evidence.gather(cluster, finding)
    assert said in quote.text


@pytest.mark.parametrize(
    ("reserved", "waiting", "fails"),
    [("*", True, True), ("*", False, False), ("*-plane", True, False)],
)
def test_a_missing_worker_fails_only_if_pods_have_no_other_node(reserved, waiting, fails, tmp_path):
    taint = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
    edits = [
        management.add(
            "cluster.x-k8s.io/v1beta2", "Machine", "default/late", spec(clusterName="cluster1")
        ),
        workload.patch("Node", reserved, spec(taints=[taint])),
    ]
    if waiting:
        edits.append(workload.add("v1", "Pod", "shop/web", spec(containers=[{"name": "web"}])))
    cluster = recorded_with(tmp_path, *edits)
    assert bool(list(control_plane.has_a_worker(cluster))) == fails
    on_a_node = Finding(Link.DNS, "it", "", inside=tuple(cluster.agent_pods))
    assert cause_of(cluster, on_a_node).subject == "it"


def test_a_dead_webhook_fails_a_live_run_and_its_replay(stage, run):
    sandbox, version = stage(), "admissionregistration.k8s.io/v1"
    # No stand-in writes this kind, so the API server never calls the webhook.
    rule = {"apiGroups": ["management.cattle.io"], "resources": ["clusterregistrationtokens"]}
    hook = {
        "name": "gate.example.com",
        "clientConfig": {"service": {"namespace": "default", "name": "gate"}},
        "rules": [rule | {"apiVersions": ["*"], "operations": ["CREATE"]}],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    configuration = {"apiVersion": version, "kind": "ValidatingWebhookConfiguration"}
    plural = "validatingwebhookconfigurations"
    sandbox.admin.apply(plural, configuration | metadata(name="gate") | {"webhooks": [hook]})
    try:
        options = "--tags", "@id:controllers-installed or @id:registered"
        outcome = run(
            "--kubeconfig", sandbox.kubeconfig, "--timeout", "3s", "--hold", "0s", *options
        )
    finally:
        sandbox.admin.delete(version, plural, "", "gate")
    for judged in (outcome, run("--archive", outcome.folder, *options)):
        assert judged.code == 1, judged
        assert "its Service default/gate does not exist" in judged.output


def test_a_worker_that_the_topology_could_not_make_is_explained_by_that(tmp_path):
    taint = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
    cluster = recorded_with(
        tmp_path,
        management.patch(CAPI_CLUSTER, "*", condition("TopologyReconciled", "False", "no quota")),
        workload.patch("Node", "*", spec(taints=[taint])),
        workload.add("v1", "Pod", "shop/web", spec(containers=[{"name": "web"}])),
    )
    (finding,) = control_plane.has_a_worker(cluster)
    assert finding.because == "TopologyReconciled: no quota"


@pytest.mark.parametrize(("about", "is_quoted"), [("vm-1", True), ("vm-2", False)])
def test_a_machine_that_is_not_built_is_explained_by_its_provider(tmp_path, about, is_quoted):
    machine = management.add(
        "cluster.x-k8s.io/v1beta2",
        "Machine",
        "default/first",
        labels({"cluster.x-k8s.io/control-plane": ""}),
        spec(clusterName="cluster1", infrastructureRef={"kind": "AWSMachine", "name": "vm-1"}),
        condition("InfrastructureReady", "False", "0 of 2 completed"),
    )
    cluster = recorded_with(tmp_path, machine)
    involved = {"kind": "AWSMachine", "name": about}
    event = {"type": "Warning", "message": "no quota", "involvedObject": involved}
    cluster.management.mirror.events = lambda _: [event]
    message = str(control_plane.not_up(cluster))
    assert "0 of 2 completed" in message
    assert ("AWSMachine default/vm-1: no quota" in message) == is_quoted


def test_so_is_a_cluster_that_has_no_infrastructure(tmp_path):
    reference = {"kind": "AWSCluster", "name": "net"}
    waits = condition("InfrastructureReady", "False", "0 of 8 completed")
    edit = management.patch(CAPI_CLUSTER, "*", spec(infrastructureRef=reference), waits)
    cluster = recorded_with(tmp_path, edit)
    event = {"type": "Warning", "message": "AuthFailure", "involvedObject": reference}
    cluster.management.mirror.events = lambda _: [event]
    assert "AWSCluster default/net: AuthFailure" in str(control_plane.not_up(cluster))


@pytest.mark.parametrize(
    ("line", "is_quoted"),
    [
        ('"Reconciler error" err="AuthFailure" AWSCluster="default/net"', True),
        ('{"error":"AuthFailure","AWSCluster":{"name":"net","namespace":"default"}}', True),
        ('"Reconciler error" err="AuthFailure" AWSCluster="team/net"', False),
        ('"Reconciler error" err="AuthFailure" AWSMachine="default/net"', False),
        ('WARN "failed" err="AuthFailure" AWSCluster="default/net"', False),
    ],
)
def test_a_provider_that_makes_no_event_is_heard_in_its_log(tmp_path, line, is_quoted):
    reference = {"kind": "AWSCluster", "name": "net"}
    waits = condition("InfrastructureReady", "False", "0 of 8 completed")
    app = {"app": "capa"}
    cluster = recorded_with(
        tmp_path,
        management.patch(CAPI_CLUSTER, "*", spec(infrastructureRef=reference), waits),
        management.add(
            "apps/v1",
            "Deployment",
            "capa/capa",
            labels({"cluster.x-k8s.io/provider": "infrastructure-aws"}),
            spec(selector={"matchLabels": app}),
        ),
        management.add("v1", "Pod", "capa/capa-1", labels(app), spec(containers=[{"name": "a"}])),
        management.log("capa/capa-1", line),
    )
    assert ("AuthFailure" in str(control_plane.not_up(cluster))) == is_quoted


@pytest.mark.parametrize(("name", "is_quoted"), [("aws", True), ("azure", False)])
def test_a_provider_that_turtles_cannot_install_is_named(tmp_path, name, is_quoted):
    lacks_a_kind = condition("TopologyReconciled", "False", 'no matches for kind "AWSCluster"')
    failed = condition("ProviderInstalled", "False", "a variable is not set")
    cluster = recorded_with(
        tmp_path,
        management.patch(CAPI_CLUSTER, "*", lacks_a_kind),
        management.add("turtles-capi.cattle.io/v1alpha1", "CAPIProvider", f"p/{name}", failed),
    )
    assert ("a variable is not set" in str(control_plane.not_up(cluster))) == is_quoted
