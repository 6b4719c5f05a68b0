"""Runs that write: what they touch, and what they leave."""

import json
import signal
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial

import pytest
import yaml
from support import (
    CAPI,
    EXAMPLES,
    FLEET,
    RECORDING,
    ROOT,
    Admin,
    Audit,
    all_text,
    cli,
    eventually,
    read_until,
)

from fleet_acceptance.change.guard import Guard
from fleet_acceptance.change.permission import Permission
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import kubeconfig
from fleet_acceptance.kube.client import Address, Client, WriteRefused
from fleet_acceptance.model.cluster import Expectations
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.run import target

CONFIG = ("addons.cluster.x-k8s.io/v1alpha1", "fleetaddonconfigs", "", "fleet-addon-config")
ONE_SCENARIO = ("--tags", "@turtles-622 and not @workload")
INSIDE = """\
apiVersion: example.com/v1
kind: Pool
metadata: {name: "${CLUSTER_NAME}"}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Pool, plural: pools}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
"""


def provisioning(sandbox, *arguments):
    return (
        "--kubeconfig",
        sandbox.kubeconfig,
        "--timeout",
        "90s",
        *arguments,
        "--provision",
        *EXAMPLES,
    )


def leftovers(sandbox):
    kinds = (("v1", "namespaces"), (CAPI, "clusters"), ("coordination.k8s.io/v1", "leases"))
    names = (name for kind in kinds for name in sandbox.admin.names(*kind))
    return [name for name in names if name.startswith(("acceptance-", "fleet-acceptance-"))]


@pytest.mark.slow
def test_provisioning_leaves_a_bystander_untouched_and_nothing_behind(stage, run):
    sandbox = stage()
    bystander = partial(sandbox.admin.get, FLEET, "clusters", "default", "cluster1")
    before, audit = bystander(), Audit(sandbox)
    outcome = run(*provisioning(sandbox, "--hold", "1s"))
    assert outcome.code == 0, outcome
    unjudged = {r["id"] for r in outcome.rows() if "disruptive" in r["tags"]}
    unjudged -= {
        r["id"] for r in outcome.rows() if r["status"] == "passed" or "traffic" in r["tags"]
    }
    assert unjudged == {"move-ports"}
    (unmarked,) = outcome.rows("An unmarked cluster", status="passed")
    (deleted,) = outcome.rows("A deleted cluster", status="passed")
    assert unmarked["cluster"] == deleted["cluster"] and "no second cluster" in deleted["message"]
    assert outcome.rows(cluster="default/cluster1") == []

    written = [(e["verb"], e["objectRef"]) for e in audit.writes("management")]
    assert [ref["resource"] for verb, ref in written if verb == "create"].count("clusters") == 1
    foreign = [ref for _, ref in written if "acceptance-" not in str(ref)]
    # Rancher names its clusters at random. The bystander's must still be the same object.
    assert {(ref["apiGroup"], ref["resource"]) for ref in foreign} == {
        ("management.cattle.io", "clusters")
    }
    assert not {ref["name"] for ref in foreign} & set(
        sandbox.admin.names("management.cattle.io/v3", "clusters")
    )
    assert [e["objectRef"]["resource"] for e in audit.writes("workload-*")] == ["deployments"]
    assert bystander() == before
    assert leftovers(sandbox) == []
    removed = [ref["resource"] for verb, ref in written if verb == "delete"]
    assert removed[-9:] == [
        "clusters",
        "bundles",
        "kubeadmcontrolplanetemplates",
        "dockermachinetemplates",
        "dockerclustertemplates",
        "clusterclasses",
        "namespaces",
        "namespaces",
        "leases",
    ]
    # The evidence shows the cluster once it was marked.
    replayed = run("--archive", outcome.folder / "evidence").statuses()
    assert {name for name, _ in dict(replayed.items() ^ outcome.statuses().items())} == {
        unmarked["scenario"]
    }


def test_a_second_cluster_gets_the_variables_that_the_user_gives_for_it(stage, launch):
    sandbox = stage()
    sibling = ("--sibling", "CLUSTER_NAME=second", "EXAMPLE_POD_CIDR=10.78.0.0/16")
    process = launch(*provisioning(sandbox, "--tags", "@deletion", *sibling))
    found = {}

    def pod_networks():
        for cluster in sandbox.admin.client.get(f"/apis/{CAPI}/clusters")["items"]:
            found[cluster["metadata"]["name"][:10]] = cluster["spec"]["clusterNetwork"]["pods"]
        return "second" in found

    eventually(pod_networks)
    assert found["acceptance"]["cidrBlocks"] == ["10.77.0.0/16"]
    assert found["second"]["cidrBlocks"] == ["10.78.0.0/16"]
    outcome = process.outcome()
    (row,) = outcome.rows(status="passed")
    assert outcome.code == 0 and "second keeps ClusterGroup" in " ".join(row["saw"]), outcome
    assert leftovers(sandbox) == []


def test_a_provisioning_that_fails_gives_its_cause_and_leaves_evidence(stage, run):
    sandbox = stage()
    only_the_cluster = ("--provision", ROOT / "examples/cluster.yaml")
    outcome = run("--kubeconfig", sandbox.kubeconfig, "--timeout", "2s", *only_the_cluster)
    cause = 'ClusterClass.cluster.x-k8s.io "example" not found'
    assert outcome.code == 2 and f"TopologyReconciled: {cause}" in outcome.verdict["problems"][0]
    assert "not found" in all_text(outcome.folder / "evidence")
    assert leftovers(sandbox) == []


def test_a_new_cluster_is_not_green_without_the_workers_that_it_asked_for(stage, run, tmp_path):
    sandbox = stage()
    workers = "    workers: {machineDeployments: [{class: worker, name: many, replicas: 6}]}\n"
    (tmp_path / "cluster.yaml").write_text((ROOT / "examples/cluster.yaml").read_text() + workers)
    files = [ROOT / "examples/class.yaml", ROOT / "examples/cni.yaml", tmp_path / "cluster.yaml"]
    target = ("--kubeconfig", sandbox.kubeconfig, "--tags", "@new-cluster", "--timeout", "25s")
    outcome = run(*target, "--provision", *files)
    (row,) = outcome.rows(status="inconclusive")
    assert "should have 6 workers in many, but Cluster API has brought up 5" in row["message"]
    assert "InfrastructureReady: The sandbox runs at most 6 nodes" in row["message"]


def test_two_runs_on_one_cluster_do_not_collide(stage, launch):
    sandbox = stage()
    runs = [
        launch(*provisioning(sandbox, "--hold", "1s", "--tags", "@cni and not @disruptive"))
        for _ in range(2)
    ]
    assert [each.outcome().code for each in runs] == [0, 0]
    assert leftovers(sandbox) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_cleans_up_and_reports(stage, launch, number):
    sandbox = stage()
    process = launch(*provisioning(sandbox, "--hold", "10m", "--tags", "not @turtles-605"))
    read_until(process, "watching that")
    process.send_signal(number)
    read_until(process, "Removing what the run created")
    process.send_signal(number)
    outcome = process.outcome()
    assert outcome.code == 2, outcome
    assert outcome.verdict["interrupted"]
    assert {row["scenario"] for row in outcome.rows()} == {
        scenario["name"] for scenario in outcome.verdict["scenarios"] if scenario["selected"]
    }
    assert outcome.rows("listed once across")[0]["message"] == "The run was interrupted."
    assert (outcome.folder / "evidence/management").is_dir()
    assert leftovers(sandbox) == []


def test_a_second_signal_in_the_middle_of_a_message_does_not_end_the_clean_up():
    code = (
        "from fleet_acceptance.report.progress import say\n"
        "from fleet_acceptance.run.signals import Interruption\n"
        "Interruption().shielded = True\n"
        "say('more than a pipe holds' * 100_000)"
    )
    buffered = [sys.executable, "-E", "-c", code]
    with subprocess.Popen(buffered, stderr=subprocess.PIPE) as process:
        process.stderr.read(1)
        process.terminate()
        assert b"Finishing the clean-up" in process.communicate()[1]
    assert process.returncode == 0


def test_sweep_removes_a_killed_runs_leftovers_and_spares_a_live_run(stage, launch):
    sandbox = stage()
    killed, alive = (
        launch(*provisioning(sandbox, "--hold", "10m", *ONE_SCENARIO), env={"CLUSTER_NAME": name})
        for name in ("acceptance-killed", "acceptance-alive")
    )
    for process in (killed, alive):
        read_until(process, "watching that")
    killed.kill()
    assert killed.outcome().verdict["verdict"] == "inconclusive"
    listing = cli("sweep", "--kubeconfig", sandbox.kubeconfig)
    assert "acceptance-killed" in listing.output and "acceptance-alive" not in listing.output
    assert "acceptance-killed" in leftovers(sandbox)
    assert cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes").code == 0
    assert sandbox.admin.names(CAPI, "clusters") == ["acceptance-alive", "cluster1"]
    alive.terminate()
    alive.outcome()
    assert leftovers(sandbox) == []


def test_sweep_puts_back_a_setting_that_a_killed_run_changed(stage, launch):
    sandbox = stage("new-addresses-taken")
    before = sandbox.admin.get(*CONFIG)["spec"]
    process = launch(
        "--kubeconfig", sandbox.kubeconfig, "--tags", "@bind-addresses", "--disposable", "all"
    )
    eventually(lambda: sandbox.admin.get(*CONFIG)["spec"] != before)
    process.kill()
    process.wait()
    assert cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes").code == 0
    assert sandbox.admin.get(*CONFIG)["spec"] == before


@pytest.mark.parametrize("scene", ["healthy", "new-addresses-taken", "healthy-no-variables"])
def test_changed_settings_are_put_back(stage, run, scene):
    sandbox = stage(scene)

    def settings():
        return sandbox.admin.get(*CONFIG)["spec"], sandbox.admin.get(
            CAPI, "clusters", "default", "cluster1"
        )["metadata"]["labels"]

    before, is_fault = settings(), scene == "new-addresses-taken"
    outcome = run(
        "--kubeconfig",
        sandbox.kubeconfig,
        "--tags",
        "@bind-addresses or @labels",
        "--disposable",
        "all",
        "--timeout",
        "8s" if is_fault else "90s",
    )
    assert outcome.code == is_fault, outcome
    assert settings() == before
    kept = all_text(outcome.folder / "disruptions")
    assert (":28080" in kept, ":28080" in all_text(outcome.folder / "evidence")) == (
        is_fault,
        False,
    )
    assert leftovers(sandbox) == []


@pytest.mark.slow
def test_keep_on_failure_keeps_it_for_sweep(stage, run):
    sandbox = stage("double-registration")
    outcome = run(
        *provisioning(
            sandbox, *ONE_SCENARIO, "--hold", "30s", "--timeout", "35s", "--keep-on-failure"
        )
    )
    assert outcome.code == 1, outcome
    assert len(sandbox.admin.names(CAPI, "clusters")) == 2
    assert cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes").code == 0
    assert leftovers(sandbox) == []


@pytest.mark.slow
def test_a_failed_clean_up_is_not_green_and_spares_what_the_cluster_needs(stage, run):
    sandbox = stage("finalizer-stuck-no-permission")
    outcome = run(*provisioning(sandbox, *ONE_SCENARIO, "--hold", "0s", "--timeout", "35s"))
    assert outcome.code == 2, outcome
    assert outcome.rows(status="passed")
    assert "still held by fleet.addons.cluster.x-k8s.io" in outcome.verdict["problems"][0]
    assert "clusterclasses.cluster.x-k8s.io acceptance-" in outcome.verdict["problems"][0]
    assert "example" in sandbox.admin.names(CAPI, "clusterclasses")
    (name,) = set(sandbox.admin.names(CAPI, "clusters")) - {"cluster1"}
    sandbox.admin.patch(CAPI, "clusters", name, name, change={"metadata": {"finalizers": []}})
    assert cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes").code == 0
    assert leftovers(sandbox) == []


@pytest.mark.parametrize(
    ("variables", "extra", "complaint"),
    [
        ({"CLUSTER_NAME": "cluster1", "NAMESPACE": "default"}, "", "never adopts"),
        (
            {},
            "{apiVersion: v1, kind: ConfigMap, metadata: {name: '${NO_ONE}${NO_TWO}'}}",
            "NO_ONE, NO_TWO",
        ),
        ({}, "{apiVersion: x.io/v1, kind: Unknown, metadata: {name: x}}", "does not serve Unknown"),
        (
            {},
            f"{{apiVersion: {FLEET}, kind: Bundle, metadata: {{name: x, namespace: classes}}, "
            "spec: {targets: [clusterSelector: {}]}}",
            "would also affect default/cluster1",
        ),
        (
            {"NAMESPACE": "default"},
            f"{{apiVersion: {FLEET}, kind: Bundle, metadata: {{name: x}}, "
            "spec: {targets: [clusterSelector: {}]}}",
            "would also affect default/cluster1",
        ),
        (
            {"NAMESPACE": "default", "TOPOLOGY_NAMESPACE": "classes"},
            "",
            "would also affect default/cluster1",
        ),
        (
            {},
            f"{{apiVersion: {FLEET}, kind: BundleNamespaceMapping, metadata: {{name: x}}, "
            "namespaceSelector: {}}",
            "would also affect default/cluster1",
        ),
        (
            {},
            "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: cni, namespace: kube-system}}",
            "would take effect on the management cluster itself",
        ),
        (
            {},
            f"{{apiVersion: {CAPI}, kind: Cluster, metadata: {{name: x, labels: "
            "{cluster-api.cattle.io/disable-fleet-auto-import: 'true'}}}",
            "would not be marked for import",
        ),
        (
            {},
            f"{{apiVersion: {CAPI}, kind: Cluster, metadata: {{name: x, namespace: default}}, "
            "spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, "
            "kind: DockerCluster, name: cluster1}}}",
            "Cluster API would delete the two together",
        ),
        (
            {},
            f"{{apiVersion: {CAPI}, kind: MachineDeployment, "
            "metadata: {name: x, namespace: default}, spec: {clusterName: cluster1}}",
            "would also affect default/cluster1",
        ),
    ],
    ids=[
        "adoption",
        "variables",
        "kind",
        "bystander",
        "coming mapping",
        "shared mapping",
        "wide mapping",
        "CNI manifest",
        "opted out",
        "another cluster's infrastructure",
        "another cluster's workers",
    ],
)
def test_a_bad_template_is_refused_before_anything_is_written(
    healthy, run, tmp_path, variables, extra, complaint
):
    (tmp_path / "extra.yaml").write_text(extra)
    audit = Audit(healthy)
    outcome = run(
        *provisioning(healthy), *([tmp_path / "extra.yaml"] if extra else []), env=variables
    )
    assert outcome.code == 2, outcome
    assert complaint in outcome.output
    assert audit.writes() == []


@pytest.mark.parametrize(
    "item",
    [
        ("management.cattle.io/v3", "GlobalRoleBinding", ""),
        ("upgrade.cattle.io/v1", "Plan", "cattle-system"),
        ("operator.cluster.x-k8s.io/v1alpha2", "CoreProvider", "capi-system"),
    ],
)
def test_rancher_and_cluster_api_have_kinds_that_act_where_they_are(healthy, item):
    version, kind, namespace = item
    made = {"apiVersion": version, "kind": kind, "metadata": {"labels": {RUN_LABEL: "run"}}}
    with ExitStack() as stack:
        source = target.open_source(Settings(kubeconfig=str(healthy.kubeconfig)), stack)
        permission = Permission(source.client.server, "run", provisions=True)
        guard = Guard(source, Expectations(Mode.CAAPF), permission)
        with pytest.raises(WriteRefused, match="on the management cluster itself"):
            guard("create", Address(version, f"{kind.lower()}s", namespace, "x"), made)


def test_a_waived_failure_still_ends_with_the_cluster_shown_whole(stage, run, tmp_path):
    sandbox = stage("shared-mapping-deleted")
    waiver = {
        "failure": "deletion",
        "cause": "removed Bundle",
        "reason": "x",
        "expires": "2999-01-01",
    }
    (tmp_path / "w.yaml").write_text(yaml.safe_dump({"waivers": [waiver]}))
    options = ("--tags", "@deletion", "--waivers", tmp_path / "w.yaml")
    outcome = run(*provisioning(sandbox, *options, "--sibling", "CLUSTER_NAME=second"))
    assert (outcome.code, len(outcome.rows(status="waived"))) == (0, 1), outcome
    (result,) = outcome.allure()
    assert [each["status"] for each in result["steps"][-2:]] == ["failed", "passed"]


def test_a_mapping_is_matched_against_the_labels_that_a_helmop_gives_its_bundle(
    stage, run, tmp_path
):
    sandbox = stage()
    sandbox.admin.apply(
        "bundlenamespacemappings",
        {"apiVersion": FLEET, "kind": "BundleNamespaceMapping", "namespaceSelector": {}}
        | {"metadata": {"name": "shared", "namespace": "kube-public"}}
        | {"bundleSelector": {"matchLabels": {"shared": "yes"}}},
    )
    (tmp_path / "extra.yaml").write_text(
        f"{{apiVersion: {FLEET}, kind: HelmOp, metadata: {{name: x, namespace: kube-public}}, "
        "spec: {labels: {shared: 'yes'}, targets: [clusterSelector: {}]}}"
    )
    outcome = run(*provisioning(sandbox, *ONE_SCENARIO), tmp_path / "extra.yaml")
    assert "would also affect default/cluster1" in outcome.output


def test_an_existing_object_is_used_but_neither_changed_nor_removed(stage, run, tmp_path):
    sandbox = stage()
    address = (CAPI, "clusterclasses", "classes", "standard")
    before = sandbox.admin.get(*address)
    namesake = {
        "apiVersion": CAPI,
        "kind": "ClusterClass",
        "metadata": {"name": "standard", "namespace": "classes"},
        "spec": {},
    }
    (tmp_path / "class.yaml").write_text(yaml.safe_dump(namesake))
    assert (
        run(*provisioning(sandbox, *ONE_SCENARIO, "--hold", "0s"), tmp_path / "class.yaml").code
        == 0
    )
    assert sandbox.admin.get(*address) == before


def test_only_a_cluster_that_the_run_created_is_ever_deleted(stage, run):
    sandbox = stage("healthy-sibling")
    in_fleet = (FLEET, "clusters", "default", "cluster1")
    sandbox.admin.patch(*in_fleet, change={"metadata": {"labels": {"by": "hand"}}})
    audit, tags = Audit(sandbox), "@delete-all or @deletion or @bind-addresses"
    outcome = run(
        "--kubeconfig", sandbox.kubeconfig, "--tags", tags, "--disposable", "default/cluster1"
    )
    assert outcome.code == 0, outcome
    written = [
        (e["verb"], e["objectRef"]["apiGroup"], e["objectRef"]["name"]) for e in audit.writes()
    ]
    assert [e for e in written if "acceptance" not in e[2]] == [
        ("delete", "fleet.cattle.io", "cluster1"),
        ("patch", "fleet.cattle.io", "cluster1"),
    ]
    assert sandbox.admin.get(*in_fleet)["metadata"]["labels"]["by"] == "hand"
    assert "--provision" in outcome.rows("leaves nothing", cluster="default/cluster1")[0]["message"]


def test_repeated_tags_add_up(run):
    outcome = run("--archive", RECORDING, "--tags", "not @deletion", "--tags", "@housekeeping")
    assert outcome.rows()
    assert not [row for row in outcome.rows() if "deletion" in row["tags"]]


def test_a_namespace_that_the_user_named_stays(stage, run):
    sandbox = stage()
    outcome = run(*provisioning(sandbox, *ONE_SCENARIO, "--hold", "0s"), env={"NAMESPACE": "team"})
    assert outcome.code == 0, outcome
    metadata = sandbox.admin.get("v1", "namespaces", "", "team")["metadata"]
    assert "deletionTimestamp" not in metadata
    assert not [label for label in metadata["labels"] if "auto-import" in label]
    assert leftovers(sandbox) == []


def test_manifests_go_inside_the_new_cluster(stage, run, tmp_path):
    sandbox = stage("healthy-rancher-mode")
    (tmp_path / "inside.yaml").write_text(INSIDE)
    audit = Audit(sandbox)
    arguments = ("--hold", "0s", "--apply", tmp_path / "inside.yaml")
    outcome = run(*provisioning(sandbox, *ONE_SCENARIO, *arguments))
    assert outcome.code == 0, outcome
    name = outcome.rows()[0]["cluster"].partition("/")[2]
    applied = [
        e["objectRef"] for e in audit.writes("workload-*") if e["responseStatus"]["code"] < 300
    ]
    assert [(each["resource"], each["name"]) for each in applied] == [
        ("customresourcedefinitions", "pools.example.com"),
        ("pools", name),
    ]
    assert "pools" not in str(audit.writes("management"))


def test_the_client_refuses_what_the_run_was_not_given(stage):
    sandbox = stage("healthy-sibling")

    def pinned(*address):
        return Address(*address, uid=sandbox.admin.get(*address)["metadata"]["uid"])

    own, label = (
        pinned(CAPI, "clusters", "default", "cluster1"),
        {"metadata": {"labels": {"a": "b"}}},
    )
    with pytest.raises(WriteRefused, match="read-only"):
        Client(partial(kubeconfig.load, str(sandbox.kubeconfig))).delete(own)
    with ExitStack() as stack:
        source = target.open_source(Settings(kubeconfig=str(sandbox.kubeconfig)), stack)
        target.await_management(source)

        def client_for(server):
            permission = Permission(server, "run", disposable=frozenset([own.uid]))
            return source.client.guarded(Guard(source, Expectations(Mode.CAAPF), permission))

        with pytest.raises(WriteRefused, match="permission was given for"):
            client_for("https://staging.invalid").patch(own, label)
        client = client_for(source.client.server)
        for address in (
            own,
            Address(FLEET, "clusters", "default", "cluster1"),
            pinned(CAPI, "clusters", "default", "extra"),
            pinned(FLEET, "clusters", "default", "extra"),
            pinned(FLEET, "clustergroups", "classes", "standard"),
            pinned(FLEET, "clustergroups", "default", "standard.classes"),
            pinned(FLEET, "bundlenamespacemappings", "classes", "default"),
            pinned("v1", "namespaces", "", "classes"),
        ):
            with pytest.raises(WriteRefused):
                client.delete(address)
        with pytest.raises(WriteRefused, match="--disposable all"):
            client.patch(pinned(*CONFIG), {"spec": {}})
        with pytest.raises(WriteRefused, match="label"):
            client.create(Address("v1", "namespaces"), {"metadata": {"name": "x"}})
        assert client.patch(own, label)["metadata"]["labels"]["a"] == "b"


def test_a_removal_ends_with_the_agent_back_after_ranchers_clean_up(stage, run):
    sandbox = stage()
    inside = Admin(sandbox.folder / "workloads/default/cluster1.kubeconfig")
    agent = partial(inside.get, "apps/v1", "deployments", "cattle-fleet-system", "fleet-agent")
    before = agent()["metadata"]["uid"]
    arguments = ("--tags", "@removal", "--disposable", "default/cluster1", "--hold", "1s")
    assert run("--kubeconfig", sandbox.kubeconfig, *arguments).code == 0
    assert agent()["metadata"]["uid"] != before
    assert agent()["status"]["readyReplicas"] == 1
    assert inside.names("batch/v1", "jobs") == []


def test_a_cancelled_job_has_its_results_before_the_clean_up_ends(stage, launch):
    sandbox = stage("finalizer-stuck-no-permission")
    process = launch(*provisioning(sandbox, "--hold", "10m", *ONE_SCENARIO))
    read_until(process, "watching that")
    process.send_signal(signal.SIGINT)
    read_until(process, "Removing what the run created")
    process.kill()
    outcome = process.outcome()
    assert outcome.verdict["verdict"] == "inconclusive"
    assert len(outcome.allure()) > len(outcome.rows()) > 0
    assert "sweep --yes" in (outcome.folder / "summary.md").read_text()
    (name,) = set(sandbox.admin.names(CAPI, "clusters")) - {"cluster1"}
    sandbox.admin.delete(CAPI, "clusters", name, name)
    sandbox.admin.patch(CAPI, "clusters", name, name, change={"metadata": {"finalizers": []}})
    assert cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes").code == 0


def test_sweep_reads_a_lease_of_format_1(stage):
    sandbox = stage()
    cluster = (CAPI, "clusters", "default", "cluster1")
    before = sandbox.admin.get(*CONFIG)["spec"], sandbox.admin.get(*cluster)["metadata"]["labels"]
    first, second = before[0]["cluster"]["agentEnvVars"]
    moved, place = first | {"value": ":28080"}, "/spec/cluster/agentEnvVars/0"
    probe = "fleet-acceptance/probe.x-k8s.io"
    sandbox.admin.patch(*CONFIG, change={"spec": {"cluster": {"agentEnvVars": [moved, second]}}})
    sandbox.admin.patch(*cluster, change={"metadata": {"labels": {probe: "added"}}})

    def address(*parts):
        return asdict(Address(*parts, uid=sandbox.admin.get(*parts)["metadata"]["uid"]))

    patch = [
        {"op": "test", "path": place, "value": moved},
        {"op": "replace", "path": place, "value": first},
    ]
    undo = [[address(*CONFIG), patch], [address(*cluster), {"metadata": {"labels": {probe: None}}}]]
    ledger = json.dumps({"format": 1, "created": [], "awaited": [], "undo": undo})
    metadata = {"name": "fleet-acceptance-old", "namespace": "default"}
    metadata |= {"labels": {"fleet-acceptance/run": "old"}}
    metadata |= {"annotations": {"fleet-acceptance/ledger": ledger}}
    lease = {"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": metadata}
    sandbox.admin.apply("leases", lease | {"spec": {"leaseDurationSeconds": 120}})
    assert cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes").code == 0
    after = sandbox.admin.get(*CONFIG)["spec"], sandbox.admin.get(*cluster)["metadata"]["labels"]
    assert (after, leftovers(sandbox)) == (before, [])


def test_an_interrupted_removal_is_undone_once_turtles_has_let_go(stage, launch):
    sandbox = stage()
    records = ("management.cattle.io/v3", "clusters")
    (name,) = sandbox.admin.names(*records)
    sandbox.admin.patch(
        *records,
        "",
        name,
        change={"metadata": {"finalizers": ["test/slow", "capicluster.turtles.cattle.io"]}},
    )
    process = launch(
        "--kubeconfig", sandbox.kubeconfig, "--tags", "@removal", "--disposable", "default/cluster1"
    )
    read_until(process, "is still there")
    process.terminate()
    read_until(process, "is still held by test/slow")
    sandbox.admin.patch(*records, "", name, change={"metadata": {"finalizers": []}})
    assert process.outcome().code == 2
    assert eventually(lambda: set(sandbox.admin.names(*records)) - {name})


def test_an_empty_kubeconfig_flag_never_means_the_default_cluster(healthy, run):
    outcome = run(
        "--kubeconfig", "", "--disposable", "all", env={"KUBECONFIG": str(healthy.kubeconfig)}
    )
    assert outcome.code == 2
    assert "is empty" in outcome.output


def test_a_closed_output_pipe_does_not_stop_the_clean_up(stage, launch):
    sandbox = stage()
    process = launch(*provisioning(sandbox, "--hold", "10m", *ONE_SCENARIO))
    read_until(process, "watching that")
    process.stdout.close()
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=300) != 0
    assert leftovers(sandbox) == []


def test_a_cluster_that_a_disruption_left_broken_is_waited_for_only_once_more(stage, run):
    sandbox = stage("labels-breaks-a-node")
    tags = ("--tags", "@labels or @redeploy or @removal")
    outcome = run("--kubeconfig", sandbox.kubeconfig, *tags, "--timeout=8s", "--disposable=all")
    broke, waited, looked = outcome.rows()
    assert (outcome.code, broke["status"]) == (1, "failed"), outcome
    for row in (waited, looked):
        assert (row["status"], row["follows"]) == ("inconclusive", broke["scenario"])
    after_the_second = outcome.output.partition(waited["scenario"])[2]
    assert "waiting for" in outcome.output and "waiting for" not in after_the_second, outcome
