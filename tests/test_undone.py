"""What a scenario writes to the management cluster is undone or refused."""

import json
import signal

import pytest
from support import CAPI, FLEET, ROOT, Admin, cli, eventually, read_until

CLUSTER = (CAPI, "clusters", "default", "cluster1")
RANCHERS = "/apis/management.cattle.io/v3/clusters"
LEASES = "coordination.k8s.io/v1"
STEPS = """\
import json
from behave import when
from kubernetes import client

CAPI = "cluster.x-k8s.io", "v1beta2", "default", "clusters", "cluster1"

@when("a step runs:")
def run(context):
    (cluster,) = context.clusters
    custom = client.CustomObjectsApi(cluster.management.api_client())
    core = client.CoreV1Api(cluster.management.api_client())
    inside = client.CoreV1Api(cluster.workload.api_client())
    exec(context.text, globals() | locals())
"""
BUNDLE = '''\
When this Fleet manifest is applied:
"""
apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata: {name: canary}
spec:
  targets: [clusterSelector: {matchLabels: {%s}}]
"""
'''
OTHER_KIND = '''\
When this Fleet manifest is applied:
"""
apiVersion: fleet.cattle.io/v1alpha1
kind: %s
metadata: {name: canary}
spec: {%s}
"""
'''
PATCH = "custom.patch_namespaced_custom_object(*CAPI, %s)"
RELABELS = PATCH % '{"metadata": {"labels": {"a": "1", "cni": None}, "annotations": {"b": "2"}}}'
REPLACES = (
    "whole = custom.get_namespaced_custom_object(*CAPI)\n"
    'whole["metadata"]["labels"]["a"] = "replaced"\n'
    "custom.replace_namespaced_custom_object(*CAPI, whole)"
)
MAKES = (
    'core.create_namespaced_config_map("default", '
    '{"metadata": {"name": "mine", "labels": cluster.run_labels}})\n'
)
REFUSED = {
    PATCH % '{"spec": {"paused": True}}': "could not undo",
    PATCH % '{"metadata": {"finalizers": []}}': "could not undo",
    PATCH % '{"metadata": {"labels": cluster.run_labels}}': "which run created",
    'custom.patch_namespaced_custom_object_status(*CAPI, {"status": {"phase": "X"}})': "not undo",
    'custom.delete_namespaced_custom_object("fleet.cattle.io", "v1alpha1", *CAPI[2:])': "not undo",
    'custom.patch_namespaced_custom_object(*CAPI[:3], "machines", "cluster1-worker", '
    '{"metadata": {"annotations": {"a": "b"}}})': "could not undo",
    'core.create_namespace({"metadata": {"name": "ours", "labels": cluster.run_labels}})': (
        "removes only a namespace with `acceptance-"
    ),
    MAKES
    + 'core.replace_namespaced_config_map("mine", "default", {"metadata": {"name": "mine"}})': (
        "without its label"
    ),
}


def python(code):
    return f'When a step runs:\n"""\n{code}\n"""\n'


@pytest.fixture
def own(launch, tmp_path):
    def launched(sandbox, *scenarios, hold="0s"):
        (tmp_path / "ours/steps").mkdir(parents=True, exist_ok=True)
        (tmp_path / "ours/steps/mine.py").write_text(STEPS)
        text = "@disruptive\nFeature: Ours\n"
        for number, steps in enumerate(scenarios):
            text += f"Scenario: S{number}\nGiven a disposable cluster\n{steps}\n"
        (tmp_path / "ours/my.feature").write_text(text)
        target = ("--kubeconfig", sandbox.kubeconfig, "--disposable", "default/cluster1")
        return launch(tmp_path / "ours", *target, "--timeout", "30s", "--hold", hold)

    return launched


def state(sandbox):
    admin = sandbox.admin
    clusters = [admin.get(*CLUSTER), *admin.client.get(RANCHERS)["items"]]
    kinds = (("v1", "configmaps"), (FLEET, "bundles"), (LEASES, "leases"))
    return (
        [(item["metadata"]["labels"], item["metadata"]["annotations"]) for item in clusters],
        [item["spec"] for item in clusters],
        [name for kind in kinds for name in admin.names(*kind) if name != "kube-root-ca.crt"],
    )


def test_what_the_run_could_not_undo_is_refused(stage, own):
    sandbox = stage()
    before = state(sandbox)
    outcome = own(sandbox, *(python(code) + "Then Fleet knows it" for code in REFUSED)).outcome()
    for row, words in zip(outcome.rows(), REFUSED.values(), strict=True):
        assert row["status"] == "inconclusive" and words in row["message"], outcome
    assert state(sandbox) == before


def test_a_label_does_not_affect_a_sibling_of_the_same_class(stage, own):
    steps = python(RELABELS) + 'Then Fleet shows it labelled "a=1"'
    outcome = own(stage("healthy-sibling"), steps).outcome()
    assert outcome.code == 0, outcome


def test_each_scenario_starts_without_the_changes_of_the_one_before(stage, own):
    sandbox = stage()
    before = state(sandbox)
    changes = (
        python(MAKES + RELABELS) + 'Then Fleet shows it labelled "a=1"\n'
        f'{python(REPLACES)}Then Fleet shows it labelled "a=replaced"\n'
        f'{BUNDLE % "ring: canary"}When it is labelled "ring=canary"\n'
        'Then the add-on "canary" is ready on it\n'
        'When its label "ring" is removed\nThen the add-on "canary" is absent from it'
    )
    outcome = own(sandbox, changes, changes).outcome()
    assert [row["status"] for row in outcome.rows()] == ["passed", "passed"], outcome
    assert eventually(lambda: state(sandbox) == before, 10)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_changes_are_undone_when_the_run_is_stopped(stage, own, number):
    sandbox = stage()
    before = state(sandbox)
    steps = python(MAKES + RELABELS) + BUNDLE % "ring: canary"
    steps += 'When it is labelled "ring=canary"\nThen Fleet knows it\nAnd it stays that way'
    process = own(sandbox, steps, hold="10m")
    read_until(process, "watching that")
    assert [labels["ring"] for labels, _ in state(sandbox)[0]] == ["canary", "canary"]
    process.send_signal(number)
    process.outcome()
    if number == signal.SIGKILL:
        swept = cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes")
        assert swept.code == 0 and "metadata.labels.ring of" in swept.output, swept
    assert eventually(lambda: state(sandbox) == before, 10)


def test_the_label_story_holds_and_leaves_nothing(stage, run):
    sandbox = stage()
    before, story = state(sandbox), ROOT / "examples/stories/label_brings_add_on.feature"
    outcome = run(story, "--kubeconfig", sandbox.kubeconfig, "--disposable", "default/cluster1")
    assert (outcome.code, len(outcome.rows(status="passed"))) == (0, 1), outcome
    assert eventually(lambda: state(sandbox) == before, 10)


def test_a_when_stays_within_what_the_run_may_change(stage, own):
    sandbox = stage("healthy-sibling")
    before = state(sandbox)
    refused = {
        BUNDLE % "": "would also affect default/extra",
        OTHER_KIND % ("Cluster", "kubeConfigSecret: extra-kubeconfig"): "affect default/extra",
        OTHER_KIND % ("BundleDeployment", "deploymentID: a"): "affect default/extra",
        BUNDLE.replace("canary", "fleet-agent-cluster1") % "a: b": "already exists",
        BUNDLE.replace("fleet.cattle.io", "example.com") % "": "not one of Fleet's kinds",
        'When its label "rign" is removed\n': "has no label rign",
        'Then Fleet knows it\nGiven the cluster "extra"\nWhen it is labelled "a=b"\n': "Refused",
    }
    outcome = own(sandbox, *(steps + "Then Fleet knows it" for steps in refused)).outcome()
    for row, words in zip(outcome.rows(status="inconclusive"), refused.values(), strict=True):
        assert words in row["message"], outcome
    assert state(sandbox) == before


def test_a_steps_own_undo_is_called_after_its_scenario_and_when_the_run_is_stopped(stage, own):
    sandbox = stage()
    makes = python(
        'inside.create_namespaced_config_map("default", {"metadata": {"name": "mine"}})\n'
        'cluster.on_undo(lambda: inside.delete_namespaced_config_map("mine", "default"))'
    )
    fails = python("cluster.on_undo(lambda: 1 / 0)")
    known = "Then Fleet knows it\n"
    scenarios = makes + fails + known, makes + known + "And it stays that way"
    process = own(sandbox, *scenarios, hold="10m")
    read_until(process, "watching that")
    process.send_signal(signal.SIGINT)
    assert "A step's undo failed: ZeroDivisionError" in process.outcome().verdict["problems"][0]
    workload = Admin(sandbox.folder / "workloads/default/cluster1.kubeconfig")
    assert workload.get("v1", "configmaps", "default", "mine") is None


def test_sweep_sets_no_label_that_the_run_did_not_sign_for(stage):
    sandbox = stage()
    address = dict(zip(("api_version", "plural", "namespace", "name"), CLUSTER, strict=True))
    address["uid"] = sandbox.admin.get(*CLUSTER)["metadata"]["uid"]
    undo = {"address": address, "path": ["metadata", "labels", "env"], "value": "prod"}
    metadata = {"name": "fleet-acceptance-odd", "namespace": "default"}
    metadata |= {"labels": {"fleet-acceptance/run": "odd"}}
    journal = json.dumps({"format": 2, "undo": [undo]})
    metadata |= {"annotations": {"fleet-acceptance/ledger": journal}}
    lease = {"apiVersion": LEASES, "kind": "Lease", "metadata": metadata, "spec": {}}
    sandbox.admin.apply("leases", lease)
    swept = cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes")
    sandbox.admin.delete(LEASES, "leases", "default", "fleet-acceptance-odd")
    assert swept.code == 2 and "no run makes that change" in swept.output, swept
    assert "env" not in sandbox.admin.get(*CLUSTER)["metadata"]["labels"]


def test_a_cluster_that_a_run_is_changing_is_left_alone_and_swept_after_a_kill(stage, own, run):
    sandbox = stage()
    before = state(sandbox)
    in_fleet = python(
        'custom.patch_namespaced_custom_object("fleet.cattle.io", "v1alpha1", *CAPI[2:], '
        '{"metadata": {"labels": {"by": "a-step"}}})'
    )
    copied = 'Then Fleet shows it labelled "ring=canary"\n'
    steps = f'When it is labelled "ring=canary"\n{copied}{in_fleet}When it is labelled "ring=b"\n'
    first = own(sandbox, steps + "Then Fleet knows it\nAnd it stays that way", hold="10m")
    read_until(first, "watching that")
    target = "--kubeconfig", sandbox.kubeconfig, "--disposable", "default/cluster1"
    second = run(*target, "--tags", "@removal or @delete-all or @redeploy or @labels")
    assert [row["status"] for row in second.rows()] == ["inconclusive"] * 4, second
    assert all(" is changing " in row["message"] for row in second.rows()), second
    first.send_signal(signal.SIGKILL)
    first.outcome()
    swept = cli("sweep", "--kubeconfig", sandbox.kubeconfig, "--yes")
    assert swept.code == 0, swept
    assert eventually(lambda: state(sandbox) == before, 10)


def test_a_signature_without_a_lease_is_explained(stage, own):
    sandbox = stage()
    signed = {"metadata": {"annotations": {"fleet-acceptance/changed-by": "lost"}}}
    sandbox.admin.patch(*CLUSTER, change=signed)
    (row,) = own(sandbox, 'When it is labelled "a=b"\nThen Fleet knows it').outcome().rows()
    assert "remove the annotation fleet-acceptance/changed-by" in row["message"]
