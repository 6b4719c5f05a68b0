"""Read-only runs against real API servers."""

import base64
import socket
import sys
import time

import pytest
import yaml
from support import CAPI, FLEET, ROOT, Admin, Audit, all_text, cli, eventually, read_until

QUICK = ("--hold", "0s", "--timeout", "2s")


def variant_of(sandbox, tmp_path, **changes):
    config = yaml.safe_load(sandbox.kubeconfig.read_text())
    config["clusters"][0]["cluster"]["server"] = changes.get(
        "server", config["clusters"][0]["cluster"]["server"]
    )
    config["users"][0]["user"] = changes.get("user", config["users"][0]["user"])
    (tmp_path / "kubeconfig").write_text(yaml.safe_dump(config))
    return tmp_path / "kubeconfig"


def as_service_account(sandbox, tmp_path, name):
    account = {
        "apiVersion": "v1",
        "kind": "ServiceAccount",
        "metadata": {"name": name, "namespace": "default"},
    }
    sandbox.admin.apply("serviceaccounts", account)
    return variant_of(sandbox, tmp_path, user={"token": sandbox.admin.token_for(name)})


def assert_one_message(outcome, text):
    assert outcome.code == 2, outcome
    (problem,) = outcome.verdict["problems"]
    assert text in problem
    assert outcome.output.count(text) == 1
    assert text in (outcome.folder / "summary.md").read_text()
    assert 'errors="1"' in (outcome.folder / "junit.xml").read_text()


def test_a_default_run_passes_and_writes_nothing(healthy, run):
    audit = Audit(healthy)
    outcome = run("--hold", "1s", env={"KUBECONFIG": str(healthy.kubeconfig)})
    assert outcome.code == 0, outcome
    assert outcome.verdict["rehearsal"]
    assert audit.events("management") and audit.events("workload-*")
    assert audit.writes() == []
    disruptive = [row for row in outcome.rows() if "disruptive" in row["tags"]]
    assert len(disruptive) >= 7
    assert all(
        row["status"] == "not-applicable" and "--provision" in row["message"] for row in disruptive
    )


def test_import_all_needs_only_the_management_cluster(healthy, run):
    audit = Audit(healthy)
    assert (
        run("--kubeconfig", healthy.kubeconfig, "--tags", "@import-all", "--hold", "0s").code == 0
    )
    assert not [
        e for e in audit.events("management") if e.get("objectRef", {}).get("resource") == "secrets"
    ]


def test_no_kubeconfig(run):
    assert_one_message(run(), "No kubeconfig found")


def test_a_misspelt_flag(run):
    assert_one_message(run("--timout", "3s"), "unrecognized arguments: --timout")


def test_an_unreachable_server(healthy, run, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        path = variant_of(healthy, tmp_path, server=f"https://127.0.0.1:{closed.getsockname()[1]}")
        assert_one_message(run("--kubeconfig", path), "is unreachable: Connection refused")


def test_a_wrong_token(healthy, run, tmp_path):
    assert_one_message(
        run("--kubeconfig", variant_of(healthy, tmp_path, user={"token": "wrong"})),
        "401 Unauthorized",
    )


def test_an_account_without_rights(stage, run, tmp_path):
    assert_one_message(
        run("--kubeconfig", as_service_account(stage(), tmp_path, "nobody")), "refused (HTTP 403)"
    )


def test_an_unknown_cluster(healthy, run):
    assert_one_message(
        run("--kubeconfig", healthy.kubeconfig, "--cluster", "default/typo"),
        "no CAPI cluster default/typo",
    )


def test_a_cluster_that_is_no_management_cluster(healthy, run):
    path = healthy.folder / "workloads/default/cluster1.kubeconfig"
    assert_one_message(run("--kubeconfig", path), "not a Cluster API management cluster")


def test_no_cluster_to_judge(stage, run):
    sandbox = stage()
    sandbox.admin.delete(CAPI, "clusters", "default", "cluster1")
    assert_one_message(run("--kubeconfig", sandbox.kubeconfig), "nothing to judge")


def test_a_contradicted_mode_is_one_failure_whatever_is_selected(healthy, run):
    outcome = run("--kubeconfig", healthy.kubeconfig, "--mode", "rancher", "--tags", "@cni")
    assert outcome.code == 1, outcome
    (failure,) = outcome.rows(status="failed")
    assert "Expected mode rancher, but the installation is in mode caapf" in failure["message"]


def test_the_documented_role_is_enough_and_each_gap_is_named(stage, run, tmp_path):
    sandbox = stage()
    role, binding = list(yaml.safe_load_all((ROOT / "docs/rbac.yaml").read_text()))[1:]
    sandbox.admin.apply("clusterroles", role)
    sandbox.admin.apply("clusterrolebindings", binding)
    path = as_service_account(sandbox, tmp_path, "fleet-acceptance")
    outcome = run("--kubeconfig", path, "--hold", "1s")
    assert outcome.code == 0, outcome
    assert outcome.rows("No controller has silently stopped")[0]["status"] == "passed"
    optional = {"leases", "gitrepos", "events", "networkpolicies"}
    role["rules"] = [rule for rule in role["rules"] if not optional & set(rule["resources"])]
    sandbox.admin.apply("clusterroles", role)
    outcome = run("--kubeconfig", path, "--hold", "1s")
    assert outcome.code == 0, outcome
    assert outcome.rows("No controller has silently stopped")[0]["status"] == "not-applicable"
    role["rules"] = [rule for rule in role["rules"] if rule["resources"] != ["secrets"]]
    sandbox.admin.apply("clusterroles", role)
    outcome = run("--kubeconfig", path, "--hold", "0s")
    assert outcome.code == 2, outcome
    assert all(
        "workload" in row["tags"] and "403" in row["message"]
        for row in outcome.rows(status="inconclusive")
    )
    assert outcome.output.count("403") == 1


def test_a_secret_that_names_a_program_is_refused_and_can_be_overridden(stage, run, tmp_path):
    sandbox, marker = stage(), tmp_path / "ran"
    program = {"command": sys.executable, "args": ["-c", f"open({str(marker)!r}, 'w')"]}
    value = base64.b64encode(
        variant_of(sandbox, tmp_path, user={"exec": program}).read_bytes()
    ).decode()
    sandbox.admin.patch(
        "v1", "secrets", "default", "cluster1-kubeconfig", change={"data": {"value": value}}
    )
    arguments = ("--kubeconfig", sandbox.kubeconfig, "--tags", "@cni", "--hold", "0s")
    outcome = run(*arguments)
    assert (outcome.code, marker.exists()) == (2, False)
    assert "uses `exec`, which is refused" in outcome.output
    own = str(sandbox.folder / "workloads/default/cluster1.kubeconfig")
    (tmp_path / "s.yaml").write_text(
        yaml.safe_dump({"workloads": {"default/cluster1": {"kubeconfig": own}}})
    )
    assert run(*arguments, "--settings", tmp_path / "s.yaml").code == 0


def test_one_clusters_pass_does_not_hide_anothers_failure(stage, run, tmp_path):
    sandbox = stage("healthy-busy-rancher")
    spec = {"kubeConfigSecret": "cluster1-kubeconfig", "kubeConfigSecretNamespace": "elsewhere"}
    copy = {
        "apiVersion": FLEET,
        "kind": "Cluster",
        "metadata": {"name": "copy", "namespace": "fleet-default"},
        "spec": spec,
    }
    sandbox.admin.apply("clusters", copy)
    outcome = run("--kubeconfig", sandbox.kubeconfig, "--tags", "@uniqueness", *QUICK)
    assert outcome.code == 1
    listed = {row["cluster"]: row["status"] for row in outcome.rows("listed once across")}
    assert listed == {"default/cluster1": "passed", "elsewhere/cluster1": "failed"}
    assert len({result["historyId"] for result in outcome.allure()}) == len(outcome.rows())

    sandbox.admin.delete(FLEET, "clusters", "fleet-default", "copy")
    again = run("--kubeconfig", sandbox.kubeconfig, "--rerun", outcome.folder, "--hold", "0s")
    assert again.code == 0, again
    assert again.statuses().keys() == {
        key for key, status in outcome.statuses().items() if status in ("failed", "inconclusive")
    }


def test_shards_split_the_clusters_without_overlap(stage, run):
    arguments = (
        "--kubeconfig",
        stage("healthy-busy-rancher").kubeconfig,
        "--tags",
        "@import-all",
        "--hold",
        "0s",
    )
    shards = [run(*arguments, "--shard", f"{index}/2").statuses() for index in (1, 2)]
    assert all(shards)
    assert not shards[0].keys() & shards[1].keys()
    assert shards[0] | shards[1] == run(*arguments).statuses()


def test_an_unreachable_workload_spoils_only_its_own_results(stage, run):
    sandbox = stage("healthy-busy-rancher")
    sandbox.admin.delete("v1", "secrets", "elsewhere", "cluster1-kubeconfig")
    outcome = run("--kubeconfig", sandbox.kubeconfig, *QUICK)
    assert outcome.code == 2, outcome
    assert {
        (row["cluster"], "workload" in row["tags"]) for row in outcome.rows(status="inconclusive")
    } == {("elsewhere/cluster1", True)}


def test_workload_clusters_take_turns_when_there_are_too_many(stage, run):
    outcome = run(
        "--kubeconfig",
        stage("healthy-busy-rancher").kubeconfig,
        "--concurrency",
        "1",
        "--hold",
        "1s",
    )
    assert outcome.code == 0, outcome


def test_a_rule_that_breaks_after_it_passed_fails_the_run(stage, launch):
    sandbox = stage()
    process = launch("--kubeconfig", sandbox.kubeconfig, "--hold", "6s", "--timeout", "3s")
    read_until(process, "watching that")
    spec = {"kubeConfigSecret": "wrong"}
    eventually(
        lambda: sandbox.admin.patch(FLEET, "clusters", "default", "cluster1", change={"spec": spec})
    )
    assert process.outcome().rows("describes the CAPI cluster")[0]["status"] == "failed"


@pytest.mark.parametrize(
    "scene", ["healthy", "host-port-taken", "fleeting-duplicate", "group-version-churn"]
)
def test_replaying_the_evidence_gives_the_same_results(stage, run, scene):
    live = run("--kubeconfig", stage(scene).kubeconfig, "--hold", "2s", "--timeout", "2s")
    replayed = run("--archive", live.folder / "evidence")
    assert live.code == replayed.code == (scene != "healthy")
    assert replayed.statuses() == live.statuses()
    assert [row["cause"] for row in replayed.rows()] == [row["cause"] for row in live.rows()]
    assert (replayed.verdict["target"], replayed.verdict["rehearsal"]) == ("archive", True)


def test_evidence_keeps_the_policy_that_a_failure_names(stage, run):
    live = run("--kubeconfig", stage("agent-cut-off-by-policy").kubeconfig, *QUICK)
    for outcome in (live, run("--archive", live.folder / "evidence")):
        assert "NetworkPolicy cattle-fleet-system/deny-all" in outcome.output, outcome


def test_a_failure_attaches_objects_events_and_logs(stage, run):
    outcome = run(
        "--kubeconfig", stage("host-port-taken").kubeconfig, "--tags", "@turtles-2173", *QUICK
    )
    (result,) = [each for each in outcome.allure() if each["status"] == "failed"]
    (step,) = [each for each in result["steps"] if each["status"] == "failed"]
    files = {
        a["name"]: (outcome.folder / "allure-results" / a["source"]).read_text()
        for a in step["attachments"]
    }
    assert "kind: Pod" in files["Objects"]
    assert "Scheduled" in files["Events"]
    assert "listen tcp :8080: bind: address already in use" in files["Pod logs"]
    assert result["links"][0]["url"] == "https://github.com/rancher/turtles/issues/2173"


def test_a_failure_attaches_the_controllers_complaint(stage, run):
    outcome = run(
        "--kubeconfig",
        stage("apply-conflict-freezes-sync").kubeconfig,
        "--tags",
        "@caapf-430",
        *QUICK,
    )
    assert "Controller logs" in all_text(outcome.folder / "allure-results")
    assert "Apply failed with 1 conflict" in outcome.output


def test_no_planted_secret_reaches_any_file(stage, run, tmp_path):
    sandbox = stage("host-port-taken")
    admin, workload = sandbox.admin, sandbox.folder / "workloads/default/cluster1.kubeconfig"
    notes = {
        "kubectl.kubernetes.io/last-applied-configuration": "PLANTED-1",
        "example.com/note": "PLANTED-2",
    }
    topology = {"variables": [{"name": "x", "value": "PLANTED-3"}]}
    admin.patch(
        CAPI,
        "clusters",
        "default",
        "cluster1",
        change={"metadata": {"annotations": notes}, "spec": {"topology": topology}},
    )
    admin.patch(
        "controlplane.cluster.x-k8s.io/v1beta2",
        "kubeadmcontrolplanes",
        "default",
        "cluster1",
        change={"spec": {"files": ["PLANTED-4"]}},
    )
    helm = {
        "values": {"db": {"password": "PLANTED-5", "dsn": "PLANTED-6"}},
        "repo": "https://me:PLANTED-7@example.com",
    }
    admin.patch(FLEET, "helmops", "classes", "calico-cni", change={"spec": {"helm": helm}})
    variables = [
        {"name": "HTTPS_PROXY", "value": "http://me:PLANTED-8@proxy"},
        {"name": "X", "value": "PLANTED-9"},
    ]
    admin.patch(
        "addons.cluster.x-k8s.io/v1alpha1",
        "fleetaddonconfigs",
        "",
        "fleet-addon-config",
        change={"spec": {"cluster": {"agentEnvVars": variables}}},
    )

    def new_agent():
        pods = Admin(workload).client.get("/api/v1/namespaces/cattle-fleet-system/pods")["items"]
        return pods and "PLANTED-9" in str(pods[0]) and pods[0]["metadata"]["name"]

    def log_of_lasting_agent():
        """The import may replace its first agent, even before that one has started."""
        name = new_agent()
        time.sleep(2)
        path = sandbox.folder / f"logs/pods/{name}.log"
        return name and name == new_agent() and path.exists() and path

    # A silent agent applies nothing, so the import is redone to hand it the variables.
    admin.delete(FLEET, "clusters", "default", "cluster1")
    with eventually(log_of_lasting_agent).open("a") as file:
        file.write("error: login failed for PLANTED-5 with token=PLANTED-10 and PLANTED-9\n")
        file.write('error: bad object {"spec":{"values":{"dsn":"PLANTED-6"}}}\n')
    outcome = run("--kubeconfig", sandbox.kubeconfig, *QUICK)
    assert (
        cli("snapshot", "--kubeconfig", sandbox.kubeconfig, "--out", tmp_path / "snapshot").code
        == 0
    )
    written = all_text(tmp_path) + outcome.output
    assert "login failed" in written
    tokens = [
        yaml.safe_load(path.read_text())["users"][0]["user"]["token"]
        for path in (sandbox.kubeconfig, workload)
    ]
    client_id = admin.get(FLEET, "clusters", "default", "cluster1")["spec"]["clientID"]
    assert [
        line
        for line in written.splitlines()
        if any(s in line for s in ("PLANTED", client_id, *tokens))
    ] == []


def test_deleting_the_only_cluster_does_not_turn_its_failure_into_a_pass(stage, launch):
    sandbox = stage("workspace-annotation-missing")
    process = launch("--kubeconfig", sandbox.kubeconfig, "--tags", "@import-all", "--hold", "0s")
    read_until(process, "waiting for default/cluster1")
    sandbox.admin.delete(CAPI, "clusters", "default", "cluster1")
    assert_one_message(process.outcome(), "Every marked cluster was deleted")
