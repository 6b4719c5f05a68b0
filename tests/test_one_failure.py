"""One fault that breaks two things is one failure, and two faults stay two."""

import json
import shutil

import pytest
import yaml
from fleet_acceptance.checks.shared_errors import innermost_error
from fleet_acceptance.judge.causes import Failure, attribute
from hypothesis import given
from hypothesis import strategies as st
from support import REAL, as_gathered, cli, edit_yaml

from fleet_acceptance.checks.findings import Cause
from fleet_acceptance.kube import log_entries
from fleet_acceptance.report.verdict import Row, Status

EXPIRED = (
    "tls: failed to verify certificate: x509: certificate has expired or is not yet valid: "
    "current time 2027-01-01T05:01:{}Z is after 2027-01-01T04:00:00Z"
)
FULL = "etcdserver: mvcc: database space exceeded"
REFUSED = "dial tcp {}: connect: connection refused"
NO_ROUTE = "dial tcp {}: connect: no route to host"
UNPLACED = (
    "0/2 nodes are available: 2 {}. no new claims to deallocate, "
    "preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling."
)
IN_RUST = 'reconcile failed: Finalizer(Api(Status {{ code: 500, message: "{}", details: None }}))'


@pytest.fixture
def installation(tmp_path):
    return shutil.copytree(REAL / "caapf", tmp_path / "archive")


def change(folder, pattern, **fields):
    (path,) = folder.glob(pattern)
    edit_yaml(path, lambda item: [item[part].update(new) for part, new in fields.items()])


def cut_off(folder, fleets_error, ranchers_error):
    """Fleet's agent is silent and Rancher's is disconnected, and each logs why."""
    silent = {"agent": {"lastSeen": "2027-01-01T04:00:00Z", "namespace": "cattle-fleet-system"}}
    change(folder, "management/namespaces/default/fleet*/cluster/*", status=silent)
    deployed = {"conditions": [{"type": "AgentDeployed", "status": "True"}]}
    change(folder, "management/cluster/management*/cluster/c-*", status=deployed)
    for name, container, error in (
        ("fleet-agent", "fleet-agent", f"failed to report cluster status: {fleets_error}"),
        ("cattle-cluster-agent", "cluster-register", f"Failed to connect: {ranchers_error}"),
    ):
        (pod,) = folder.glob(f"workloads/*/*/namespaces/*/v1/pod/{name}-*.yaml")
        log = pod.with_suffix("") / container / "current.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(f"2027-01-01T05:01:10Z {error}\n")


def reported(outcome):
    return [row for row in outcome.rows(status="failed") if not row["follows"]]


def crash(folder, *names):
    for name in names:
        unready = {"conditions": [{"type": "Ready", "status": "False"}]}
        change(folder, f"workloads/*/*/namespaces/*/v1/pod/{name}-*.yaml", status=unready)


@pytest.mark.parametrize(
    ("fleets", "ranchers", "running", "failures"),
    [
        (EXPIRED.format(10), EXPIRED.format(11), False, 1),
        (FULL, FULL, False, 1),
        (FULL, EXPIRED.format(10), False, 2),
        ("the server could not find the resource", "websocket: bad handshake", True, 1),
    ],
)
def test_links_that_break_with_one_error_are_one_failure(
    run, installation, fleets, ranchers, running, failures
):
    cut_off(installation, fleets, ranchers)
    crash(installation, *["cattle-cluster-agent"] * (not running))
    outcome = run("--archive", installation)
    assert len(reported(outcome)) == outcome.output.count("FAILED: ") == failures, outcome
    assert reported(outcome)[-1]["id"] == "agent-at-work"
    for shown in (outcome.output, (outcome.folder / "summary.md").read_text()):
        for words in ("Rancher is not connected to default/cluster1", fleets, ranchers):
            assert words in shown


def test_a_failure_that_joins_an_old_one_is_news(run, installation, tmp_path):
    (record,) = installation.glob("management/cluster/management*/cluster/c-*")
    connected = record.read_text()
    cut_off(installation, FULL, FULL)
    disconnected = record.read_text()
    for text in (connected, disconnected):
        record.write_text(text)
        outcome = run("--archive", installation, reports=tmp_path / "nights")
    assert "Newly broken:\n  The import into Rancher finishes" in outcome.output


def test_a_waivers_words_must_be_its_own_failures(run, installation, tmp_path):
    cut_off(installation, FULL, FULL)
    known = {"reason": "x", "expires": "2999-01-01"}
    waivers = [
        known | {"failure": "agent-at-work", "cause": "Failed to connect"},
        known | {"failure": "rancher-connected"},
    ]
    (tmp_path / "waivers.yaml").write_text(yaml.safe_dump({"waivers": waivers}))
    assert run("--archive", installation, "--waivers", tmp_path / "waivers.yaml").code == 1


def test_sign_off_shows_each_of_the_joined_failures(run, installation, tmp_path):
    cut_off(installation, FULL, FULL)
    folder = run("--archive", installation).folder
    signed = cli("signoff", folder, "--release", "1", "--out", tmp_path / "page.html")
    assert "“The agent is at work”, “The import into Rancher finishes”" in signed.output


@pytest.mark.parametrize(
    ("waived", "shown"),
    [
        (["agent-at-work"], "FAILED: The import into Rancher finishes"),
        (["rancher-connected"], "FAILED: The agent is at work"),
        (["agent-at-work", "rancher-connected"], None),
    ],
)
def test_a_shared_error_waives_nothing(run, installation, tmp_path, waived, shown):
    cut_off(installation, FULL, FULL)
    waivers = [{"failure": e, "reason": f"known {e}", "expires": "2999-01-01"} for e in waived]
    (tmp_path / "waivers.yaml").write_text(yaml.safe_dump({"waivers": waivers}))
    outcome = run("--archive", installation, "--waivers", tmp_path / "waivers.yaml")
    assert outcome.code == (1 if shown else 0), outcome
    assert all(words in outcome.output for words in (shown or "", *(f"known {e}" for e in waived)))


def test_a_fault_that_a_failure_states_beside_another_is_not_reported_again(run, installation):
    for name in ("caapf", "rancher-turtles"):
        pattern = f"management/namespaces/*/apps-v1/deployment/{name}-controller-manager.yaml"
        change(installation, pattern, spec={"replicas": 0}, status={"availableReplicas": 0})
    (row,) = reported(run("--archive", installation))
    assert row["message"].count("is scaled to zero.") == 2


@pytest.mark.parametrize(("variable", "failures"), [("HTTPS_PROXY", 1), ("GOMAXPROCS", 2)])
def test_a_stray_proxy_and_the_agent_that_it_cuts_off(run, installation, variable, failures):
    cut_off(installation, "proxyconnect tcp: dial tcp 192.0.2.80:3128: i/o timeout", FULL)
    stray = {"agentEnvVars": [{"name": variable, "value": "4"}]}
    change(installation, "management/namespaces/default/fleet*/cluster/*", spec=stray)
    outcome = run("--archive", installation)
    assert len(reported(outcome)) == failures, outcome
    assert all(words in outcome.output for words in (variable, "proxyconnect"))


def test_a_caapf_that_never_came_is_explained_by_its_provider(run, tmp_path):
    management = tmp_path / "archive/management"
    as_gathered(management, tmp_path / "archive/workloads/default/cluster1")
    (controller,) = management.glob("namespaces/*/apps-v1/deployment/caapf-*")
    controller.unlink()
    home = management / "namespaces/a/turtles-capi.cattle.io-v1alpha1/capiprovider"
    home.mkdir(parents=True)
    for name in ("fleet", "aws"):
        failed = {"type": "ProviderInstalled", "status": "False", "message": f"no {name} release"}
        item = {"metadata": {"name": name, "namespace": "a"}, "status": {"conditions": [failed]}}
        (home / f"{name}.yaml").write_text(yaml.safe_dump(item))
    first = run("--archive", tmp_path / "archive")
    for outcome in (first, run("--archive", first.folder / "evidence")):
        (row,) = reported(outcome)
        assert "a/fleet, condition ProviderInstalled=False: no fleet release" in row["message"]
        assert "no aws release" not in row["message"]


@pytest.mark.parametrize(("peer", "failures"), [("a/offline", 1), ("a/unjudged", 2)])
def test_a_rollout_that_waits_for_a_failing_cluster_is_that_clusters_failure(peer, failures):
    def failing(scenario, cluster, root, **more):
        failure = Failure("", root, (Cause.BUNDLES, root), gist=root, **more)
        return Row("", "", scenario, [], cluster, Status.FAILED), failure

    rows = attribute(
        [
            failing("bundles", "a/waiting", "held", is_the_root=True, held_by=(peer,)),
            failing("bundles", "a/offline", "silent", is_the_root=False),
            failing("checked in", "a/offline", "silent", is_the_root=True),
        ]
    )
    shown = [row.message for row in rows if not row.follows]
    assert len(shown) == failures
    assert all(each in " ".join(shown) for each in ("held", "silent"))


def test_a_config_that_selects_nothing_is_one_failure_for_old_and_new_clusters(run, installation):
    (config,) = installation.glob("management/cluster/*/fleetaddonconfig/*")
    edit_yaml(config, lambda item: item["spec"].pop("cluster"))
    (capi,) = installation.glob("management/namespaces/default/cluster.x*/cluster/cluster1.yaml")
    new = capi.with_name("new.yaml")
    new.write_text(capi.read_text().replace("cluster1", "new"))
    edit_yaml(new, lambda item: item["metadata"].update(uid="2"))
    index = installation / "management/capture.json"
    edit = json.loads(index.read_text())
    edit["kinds"]["clusters.cluster.x-k8s.io"]["count"] += 1
    index.write_text(json.dumps(edit))
    outcome = run(
        "--archive", installation, "--tags", "@id:has-a-registrar or @id:unmarked-stays-out"
    )
    (row,) = reported(outcome)
    assert "Nobody registers default/new" in row["message"]
    assert "default/cluster1 is not marked for import, but Fleet has it" in row["message"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (REFUSED.format("192.0.2.1:443"), REFUSED.format("192.0.2.2:443"), False),
        (NO_ROUTE.format("192.0.2.1:443"), NO_ROUTE.format("192.0.2.2:443"), False),
        (UNPLACED.format("Insufficient memory"), UNPLACED.format("Insufficient cpu"), False),
        (UNPLACED.format("Insufficient memory"), UNPLACED.format("Insufficient memory"), True),
        ("a: context deadline exceeded", "b: context deadline exceeded", False),
        (
            "mkdir /new-1234567: read-only file system",
            "mkdir /new-7654321: read-only file system",
            True,
        ),
        (log_entries.read(IN_RUST.format(FULL), 0).text, FULL, True),
    ],
)
def test_which_errors_are_the_same(one, other, same):
    assert (innermost_error(one) == innermost_error(other) != "") == same


layers = st.lists(st.from_regex(r"[a-z]{1,6}( [a-z]{1,6}){0,3}", fullmatch=True), max_size=4)


@given(layers, st.sampled_from([FULL, EXPIRED.format(10), REFUSED.format("192.0.2.1:443")]))
def test_an_error_is_the_same_whoever_passed_it_on(outer, error):
    assert innermost_error(": ".join([*outer, error])) == innermost_error(error) != ""
