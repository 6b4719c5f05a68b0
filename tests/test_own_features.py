"""A team's own features and steps, run from a folder that holds nothing else."""

import json
import re
import sys

import pytest
from support import CAPI, REAL, ROOT, Audit, Outcome, all_text, cli, finish, start

ARCHIVE = REAL / "caapf"
STEPS = """
import json
import allure
from behave import given, then, when
from kubernetes import client
from fleet_acceptance import check

@then("it has at least {count:d} nodes")
@check
def enough_nodes(cluster, count):
    nodes = cluster.workload.list("v1", "Node")
    with allure.step("counting"):
        allure.attach(str(len(nodes)), name="Nodes")
    assert len(nodes) >= count, f"{cluster.name} has only {len(nodes)} nodes"

@then("a check crashes")
@check
def crashes(cluster):
    raise KeyError("nothing")

@given("the numbers")
def numbers(context):
    context.numbers = [int(row["n"]) for row in context.table]

@then("they add up to {total:d}")
def add_up(context, total):
    assert sum(context.numbers) == total

@then("a plain step crashes")
def plain_crash(context):
    raise ValueError("at https://me:PLANTED-1@example.com")

@then("its Secrets are quoted")
@check
def quoted(cluster):
    assert cluster.management.list("v1", "Secret", "default")
    assert cluster.workload.list("v1", "ServiceAccount")
    raise AssertionError("login with token=PLANTED-2 failed")

@when("a ConfigMap is made inside")
def make(context):
    for cluster in context.clusters:
        api = client.CoreV1Api(cluster.workload.api_client())
        api.create_namespaced_config_map("default", {"metadata": {"name": "mine"}})

@then("the ConfigMap is there")
@check
def there(cluster):
    api = client.CoreV1Api(cluster.workload.api_client())
    assert [e for e in api.list_namespaced_config_map("default").items if e.metadata.name == "mine"]

@when("a Bundle for it is aimed at all")
def widen(context):
    (cluster,) = context.clusters
    api = client.CustomObjectsApi(cluster.management.api_client())
    place = "fleet.cattle.io", "v1alpha1", "default", "bundles"
    metadata = {"name": "mine", "labels": cluster.run_labels}
    own = {"spec": {"targets": [{"clusterName": cluster.short_name}]}}
    api.create_namespaced_custom_object(*place, {"metadata": metadata} | own)
    api.patch_namespaced_custom_object(*place, "mine", {"spec": {"paused": True}})
    wide = {"spec": {"targets": [{"clusterSelector": {}}]}}
    api.patch_namespaced_custom_object(*place, "mine", wide)

@then("no pod is privileged")
@check
def unprivileged(cluster):
    for pod in cluster.workload.list("v1", "Pod"):
        assert not any(each.get("securityContext") for each in pod["spec"]["containers"])

@then("no pod mentions a GPU")
@check
def no_gpu(cluster):
    assert "gpu" not in json.dumps(cluster.workload.list("v1", "Pod"))

@then("a plain step fails")
def plain_failure(context):
    assert not context.clusters

@then("each chosen cluster has a name")
def named(context):
    assert all(each.name for each in context.clusters)

@then("files are attached")
def attach(context):
    secret = {"kind": "Secret", "data": {"db": "PLANTED"}, "nodes": 2}
    allure.attach(json.dumps(secret), "J", allure.attachment_type.JSON)
    allure.attach(json.dumps(secret | {"helm": {"values": {"a": "PLANTED"}}}, indent=1), "No type")
    allure.attach(b"user: {token: PLANTED}\\nname: kept", "Y", allure.attachment_type.YAML)

@when("the CAPI cluster is deleted")
def delete(context):
    api = client.CustomObjectsApi(context.clusters[0].management.api_client())
    api.delete_namespaced_custom_object(
        "cluster.x-k8s.io", "v1beta2", "default", "clusters", "cluster1"
    )
"""
ONE = 'Given the cluster "default/cluster1"'


@pytest.fixture
def own(run, tmp_path):
    def ran(text, *arguments, target=("--archive", ARCHIVE), steps="features/steps", save=str):
        (tmp_path / "features").mkdir(exist_ok=True)
        (tmp_path / steps).mkdir(exist_ok=True)
        (tmp_path / steps / "mine.py").write_text(STEPS)
        text = (
            text if text.startswith(("Feature", "@")) else f"Feature: Ours\nScenario: S\n{text}\n"
        )
        (tmp_path / "features/my.feature").write_bytes(save(text).encode())
        return run("features", *target, *arguments, cwd=tmp_path)

    return ran


@pytest.mark.parametrize(
    ("steps", "code", "words"),
    [
        (f"{ONE}\nThen it has at least 2 nodes", 0, ""),
        (f"{ONE}\nThen it has at least 3 nodes", 1, "default/cluster1 has only 2 nodes"),
        (f"{ONE}\nThen a check crashes", 2, "raised KeyError"),
        (f"{ONE}\nThen a plain step crashes", 2, "raised ValueError"),
        ("Given the numbers\n|n|\n|1|\n|2|\nThen they add up to 3", 0, ""),
        ("Given the numbers\n|n|\n|1|\nThen they add up to 3", 1, "sum(context.numbers) == total"),
        ('Given the cluster "default/typo"\nThen Fleet knows it', 2, "No CAPI cluster is called"),
        ('Given a cluster labelled "a=b"\nThen Fleet knows it', 2, "No CAPI cluster is labelled"),
        (f'{ONE}\nThen the add-on "calico-cni" is ready on it', 0, ""),
        (f'{ONE}\nThen the add-on "monitoring" is ready on it', 1, "monitoring"),
        (f"{ONE}\nThen its agent listens on ports 18080 and 18081", 0, ""),
        (f"{ONE}\nThen its agent listens on ports 8080 and 8081", 1, "18080"),
        (f'{ONE}\nThen its pod network is "10.42.0.0/16"', 0, ""),
        (f'{ONE}\nThen its pod network is "10.43.0.0/16"', 1, "10.42.0.0/16"),
        (f'{ONE}\nThen its pod network is "wide"', 2, "wide"),
        (f"{ONE}\nThen no pod is privileged", 2, "not hold Pod.spec.containers.securityContext"),
        (f"{ONE}\nThen no pod mentions a GPU", 2, "not hold all of Pod"),
        ("Given the management cluster\nThen Fleet knows it", 2, "is about a CAPI cluster"),
        ("Then each chosen cluster has a name", 2, "chose no cluster"),
        (f'{ONE}\nThen it has at least 3 nodes\nAnd its pod network is "10.9.0.0/16"', 1, "10.9.0"),
        (f"{ONE}\nThen it has at least 3 nodes\n{ONE}\nThen Fleet knows it", 1, "only 2 nodes"),
    ],
)
def test_each_outcome_of_a_step(own, steps, code, words):
    outcome = own(steps)
    assert outcome.code == code, outcome
    assert words in outcome.output
    assert "PLANTED" not in all_text(outcome.folder) + outcome.output


@pytest.mark.parametrize(
    ("cluster", "nodes", "code"), [("cluster1", 2, 0), ("cluster1", 3, 1), ("typo", 2, 2)]
)
def test_a_rerun_judges_a_scenario_that_had_found_no_cluster(own, cluster, nodes, code):
    first = own('Given the cluster "default/typo"\nThen it has at least 2 nodes')
    steps = f'Given the cluster "default/{cluster}"\nThen it has at least {nodes} nodes'
    again = own(steps, "--rerun", first.folder)
    assert (first.code, again.code) == (2, code), again


def test_a_shard_says_that_the_givens_fit_no_cluster(own):
    outcome = own(f"{ONE}\nAnd the management cluster\nThen Fleet knows it", "--shard", "1/2")
    assert outcome.code == 2 and "No cluster fits all the Givens" in outcome.output, outcome


def test_a_file_saved_on_windows_with_steps_beside_it(own):
    def save(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    assert own(f"{ONE}\nThen it has at least 2 nodes", steps="steps", save=save).code == 0


def test_outlines_backgrounds_tables_and_attachments_reach_allure(own):
    outcome = own(
        f"Feature: Ours\nBackground:\n{ONE}\nScenario Outline: Size\n"
        "Then it has at least <n> nodes\nAnd its add-ons are:\n|add-on|state|\n|calico-cni|ready|\n"
        "Examples:\n|n|\n|2|\n|3|\n"
    )
    passed, failed = sorted(outcome.allure(), key=lambda each: each["status"] != "passed")
    assert (passed["status"], failed["status"]) == ("passed", "failed")
    assert passed["historyId"] != failed["historyId"]
    assert {"name": "n", "value": "2"} in passed["parameters"]
    _, counted, table = passed["steps"]
    assert counted["steps"][0]["name"] == "counting"
    assert "Nodes" in json.dumps(counted)
    source = outcome.folder / "allure-results" / table["attachments"][0]["source"]
    assert source.read_text() == "add-on,state\ncalico-cni,ready\n"


def test_they_can_join_the_built_in_features(own, run):
    both = own(f"{ONE}\nThen it has at least 2 nodes", "--built-in")
    assert len(both.rows()) == len(run("--archive", ARCHIVE).rows()) + 1
    assert both.verdict["own_features"]


def test_a_scenario_keeps_its_history_when_it_is_reworded(own, tmp_path):
    def night(title, count):
        text = f"Feature: F\n@id:size\nScenario: {title}\n{ONE}\nThen it has at least {count} nodes"
        own(text, "--reports", tmp_path / "nights")
        return (tmp_path / "nights/latest/summary.md").read_text()

    night("Before", 3)
    assert re.search(r"\*\*As in the [^*]*\*\*\s+- After", night("After", 3))


def test_a_step_with_nothing_to_look_at_is_not_shown_as_passed(own):
    (result,) = own(f"{ONE}\nThen Fleet knows it\nAnd it stays that way").allure()
    assert [each["status"] for each in result["steps"]] == ["passed", "passed", "skipped"]


def test_what_a_step_reads_stays_out_of_the_reports(own, healthy):
    target = ("--kubeconfig", healthy.kubeconfig, "--timeout", "1s", "--hold", "0s")
    outcome = own(f"{ONE}\nThen its Secrets are quoted", target=target)
    assert outcome.code == 1, outcome
    written = all_text(outcome.folder) + outcome.output
    assert "login with" in written
    assert not re.search(r"PLANTED|kind\W+(Secret|ServiceAccount)\b", written)


def test_the_official_client_writes_only_with_permission(own, stage):
    sandbox = stage()
    target = ("--kubeconfig", sandbox.kubeconfig, "--hold", "0s", "--timeout", "30s")
    steps = f"{ONE}\nWhen a ConfigMap is made inside\nThen the ConfigMap is there"
    audit = Audit(sandbox)
    refused = own(steps, target=target)
    assert (refused.code, audit.writes()) == (2, [])
    assert "read-only" in refused.output
    allowed = own(steps, "--disposable", "default/cluster1", target=target)
    assert allowed.code == 0, allowed
    steps = f"{ONE}\nWhen the CAPI cluster is deleted\nThen Fleet does not know it"
    assert "did not create" in own(steps, "--disposable", "all", target=target).output
    assert sandbox.admin.names(CAPI, "clusters") == ["cluster1"]


def test_a_patch_cannot_take_a_bundle_to_a_bystander(own, stage):
    sandbox = stage("healthy-sibling")
    target = ("--kubeconfig", sandbox.kubeconfig, "--hold", "0s", "--timeout", "30s")
    steps, audit = (
        f"{ONE}\nWhen a Bundle for it is aimed at all\nThen Fleet knows it",
        Audit(sandbox),
    )
    outcome = own(steps, "--disposable", "default/cluster1", target=target)
    assert (outcome.code, "would also affect default/extra" in outcome.output) == (2, True), outcome
    real = [
        e for e in audit.writes() if "/mine" in e["requestURI"] and "dryRun" not in e["requestURI"]
    ]
    assert [each["verb"] for each in real] == ["patch", "delete"]


def test_attachments_are_redacted_and_stay_files_of_their_kind(own, tmp_path):
    (tmp_path / "features").mkdir()
    (tmp_path / "features/environment.py").write_text(
        "import allure\ndef after_scenario(context, scenario):\n    allure.attach('late', 'Hook')"
    )
    outcome = own(f"{ONE}\nThen files are attached")
    files = {
        each["name"]: (outcome.folder / "allure-results" / each["source"]).read_text()
        for each in outcome.allure()[0]["steps"][-1]["attachments"]
    }
    assert "PLANTED" not in all_text(outcome.folder)
    assert json.loads(files["J"]) == {"kind": "Secret", "data": {"db": "[hidden]"}, "nodes": 2}
    assert ("name: kept" in files["Y"], files["Hook"]) == (True, "late")


@pytest.mark.parametrize(
    ("steps", "causes", "code"),
    [
        ('the add-on "x" is ready on it\nAnd Fleet knows it', ["add-on x"], 0),
        ('the add-on "x" is ready on it\nAnd it has at least 3 nodes', ["add-on x"], 1),
        ('the add-on "x" is ready on it\nAnd it has at least 3 nodes', ["add-on x", "only 2"], 0),
        ('the add-on "x" is ready on it\nAnd a plain step fails', ["add-on x"], 1),
        ('the add-on "x" is ready on it\nAnd each chosen cluster has a name', ["add-on x"], 0),
        ('the add-on "x" is ready on it\nAnd a check crashes', ["add-on x"], 1),
        ('Fleet shows it labelled "known=1"', ["label known"], 0),
        ('Fleet shows it labelled "known=1,new=2"', ["label known"], 1),
    ],
)
def test_a_waiver_hides_no_second_fault_of_its_scenario(own, tmp_path, steps, causes, code):
    waivers = [{"failure": "S", "cause": e, "reason": "x", "expires": "2999-01-01"} for e in causes]
    (tmp_path / "w.yaml").write_text(json.dumps({"waivers": waivers}))
    outcome = own(f"{ONE}\nThen {steps}", "--waivers", tmp_path / "w.yaml")
    assert outcome.code == code, outcome


def test_a_fault_of_its_own_shows_although_the_result_follows_another(own):
    shared = f'{ONE}\nThen the add-on "x" is ready on it\n'
    outcome = own(
        f"Feature: F\nScenario: A\n{shared}Scenario: B\n{shared}And it has at least 3 nodes"
    )
    assert "has only 2 nodes" in (outcome.folder / "summary.md").read_text()


def test_the_example_folder_works_under_plain_behave(tmp_path):
    assert cli("example", "ours", cwd=tmp_path).code == 0
    process = start("--dry-run", command=[sys.executable, "-m", "behave"], cwd=tmp_path / "ours")
    outcome = finish(process)
    assert (outcome.code, "undefined" in outcome.output) == (0, False), outcome


def test_the_catalogue_needs_no_cluster_and_leaves_no_report(tmp_path):
    assert cli("example", "ours", cwd=tmp_path).code == 0
    listed = cli("steps", "ours", cwd=tmp_path)
    assert listed.code == 0
    steps = re.findall(r"(?m)^  (?:Given|When|Then) (.*)", listed.output)
    assert len(steps) == len(set(steps))
    assert {'the add-on "{name}" is ready on it', "it has at least {count:d} nodes"} < set(steps)
    assert "Example: Then it has at least 2 nodes" in listed.output
    assert [path.name for path in tmp_path.iterdir()] == ["ours"]


def test_every_built_in_step_with_a_value_has_an_example_that_is_valid(tmp_path):
    listed = cli("steps").output
    entries = re.findall(r"(?m)^  \w+ .*\{.*\n(?:      .*\n)*", listed)
    assert entries and all("Example: " in entry for entry in entries)
    examples = re.findall(r"(?m)^      Example: (.*\n(?:        .*\n)*)", listed)
    scenarios = [
        f"Scenario: S{number}\n{example}Then Fleet knows it\n"
        for number, example in enumerate(examples)
    ]
    (tmp_path / "all.feature").write_text("Feature: Examples\n" + "".join(scenarios))
    checked = cli("run", "--dry-run", tmp_path / "all.feature")
    assert checked.code == 0, checked


def test_the_catalogue_is_searched_by_a_word():
    found = cli("steps", "Addon").output
    assert ('the add-on "{name}" is ready' in found, "Fleet knows it" in found) == (True, False)
    missing = cli("steps", "zebra")
    assert (missing.code, "No step mentions `zebra`" in missing.output) == (2, True)


def test_the_guide_works_as_written(run, healthy, tmp_path):
    guide = (ROOT / "docs/guide.md").read_text()
    assert cli("example", "ours", cwd=tmp_path).code == 0
    target = ("--kubeconfig", healthy.kubeconfig, "--hold", "1s", "--timeout", "3s")
    assert run("ours", *target, cwd=tmp_path).code == 0
    for name, content in re.findall(r"(?s)`(ours/[\w/.]+)`:\n\n```\w+\n(.*?)```", guide):
        (tmp_path / name).write_text(content)
    outcome = run("ours/production.feature", *target, cwd=tmp_path)
    assert [row["status"] for row in outcome.rows()] == ["passed", "failed"]
    assert outcome.rows()[1]["message"].splitlines()[0] in guide
    assert run("ours/dns.feature", *target, cwd=tmp_path).code == 0


@pytest.mark.parametrize("folder", [".", "features"])
@pytest.mark.parametrize("runner", [[], ["--runner", "behave.runner:Runner"]])
def test_behave_works_from_where_an_ide_starts_it(tmp_path, folder, runner):
    options = ["-D", f"archive={ARCHIVE}", "-D", "no-html", "-D", f"reports={tmp_path}", *runner]
    file = "uniqueness.feature" if folder == "features" else "features/uniqueness.feature"
    process = start(file, *options, command=[sys.executable, "-m", "behave"], cwd=ROOT / folder)
    outcome: Outcome = finish(process, tmp_path)
    assert outcome.code == 0, outcome
    assert len(outcome.rows(status="passed")) == 5


@pytest.mark.parametrize("flag", ["--dry-run", "--steps-catalog"])
def test_behaves_listings_leave_the_reports_alone(tmp_path, flag):
    process = start(
        flag, f"-Dreports={tmp_path}", command=[sys.executable, "-m", "behave"], cwd=ROOT
    )
    outcome = finish(process)
    assert (outcome.code, list(tmp_path.iterdir())) == (0, [])
    assert "Fleet lists it exactly once" in outcome.output
