"""What a tired person sees first: the end of the terminal's output, and JUnit's messages."""

from xml.etree import ElementTree

import installations
import pytest
import yaml
from installations import FLEET_CLUSTER, labels, management, status, workload
from support import cli
from table import parts

CLUSTER = "default/cluster1"
REASON = "listen tcp :8080: bind: address already in use"
AGENT_CANNOT_START = [
    parts.crashes("Deployment", parts.AGENT, "Error", 1),
    workload.log(parts.AGENT_POD, f"ERROR {REASON}"),
    parts.AGENT_NEVER_CHECKED_IN,
    parts.CALICO_NOT_INSTALLED,
    parts.NODES_HAVE_NO_NETWORK,
]
DNS_IS_GONE = parts.remove_deployment("kube-system/coredns")


@pytest.fixture
def night(run, tmp_path):
    """Judges the edited recording. All nights of a test share their history."""

    def judged(name, *edits, waivers=None):
        arguments = ["--archive", installations.write(tmp_path / name, *edits)]
        if waivers:
            (tmp_path / "waivers.yaml").write_text(yaml.safe_dump({"waivers": waivers}))
            arguments += ["--waivers", tmp_path / "waivers.yaml"]
        return run(*arguments, reports=tmp_path / "reports")

    return judged


def last_screen(outcome):
    return "\n".join(outcome.output.splitlines()[-24:])


def test_the_last_screen_has_the_cause_the_news_and_the_verdict(night):
    night("green")
    red = night("red", *AGENT_CANNOT_START)
    screen = last_screen(red)
    places = [screen.index(words) for words in (REASON, "New since the last run", "Verdict: fail")]
    assert places == sorted(places)
    assert "CNI via CAAPF: failed" in screen
    assert red.output.count("\nFAILED: ") == 1

    (cause,) = [row for row in red.rows(status="failed") if not row["follows"]]
    assert REASON in "".join(cause["message"].splitlines()[:4])
    assert len(junit_messages(red)) > 5
    assert all(REASON in message for message in junit_messages(red))


def test_many_causes_are_all_named_on_the_last_screen(night):
    label_is_missing = parts.capi_cluster(labels({"ring": "canary"}))
    no_finalizer = parts.capi_cluster(parts.without_finalizer(parts.CAAPF_FINALIZER))
    no_agent = parts.remove_deployment(parts.AGENT)
    red = night("red", DNS_IS_GONE, label_is_missing, no_finalizer, no_agent)
    causes = [row["message"] for row in red.rows(status="failed") if not row["follows"]]
    assert len(causes) >= 4
    assert "The causes in short" in last_screen(red)
    assert all(message.splitlines()[0] in last_screen(red) for message in causes), red


def junit_messages(outcome):
    cases = ElementTree.parse(outcome.folder / "junit.xml")
    return [case.get("message") for tag in ("failure", "error") for case in cases.iter(tag)]


def signoff_opening(outcome):
    page = outcome.folder / "signoff.html"
    return cli("signoff", outcome.folder, "--out", page).output


def test_two_causes_in_one_scenario_are_both_named_and_counted(night):
    down = status(availableReplicas=0)
    red = night("red", *(management.patch("Deployment", n, down) for n in ("*/caapf*", "*/capi-*")))
    for summary in (*junit_messages(red), signoff_opening(red)):
        assert "caapf-controller-manager" in summary and "capi-controller-manager" in summary
    assert "2 causes of failure" in signoff_opening(red)


def test_cluster_apis_reason_is_in_each_short_report(night):
    reason = "variable region does not exist"
    conditions = [{"type": "TopologyReconciled", "status": "False", "message": reason}]
    pending = status(conditions=conditions, initialization=None, controlPlaneReady=None)
    red = night("red", parts.capi_cluster(pending))
    assert red.code == 2, red
    assert all(reason in summary for summary in (*junit_messages(red), signoff_opening(red)))


def test_a_night_with_only_waived_failures_looks_green(night):
    waiver = {"failure": "network-runs", "reason": "Known", "expires": "2999-01-01"}
    unneeded = [waiver | {"failure": name} for name in ("checked-in", "registered")]
    green = night("green", DNS_IS_GONE, waivers=[waiver, *unneeded])
    assert "FAILED" not in green.output
    assert "waived       The network's own services keep running" in green.output
    assert green.output.count("not needed") == 1


def test_an_expired_waiver_stands_beside_its_failure(night):
    waiver = {"failure": "network-runs", "reason": "Known", "expires": "2020-01-01"}
    red = night("red", DNS_IS_GONE, waivers=[waiver])
    failure = red.output.partition("\nFAILED: ")[2].partition("\n\n")[0]
    assert "The DNS of default/cluster1" in failure
    assert "expired on 2020-01-01" in failure


def test_a_running_plugin_does_not_wait_for_a_registration_that_comes_later(run, tmp_path):
    edits = [
        parts.RANCHER_NOT_CONNECTED,
        management.remove(FLEET_CLUSTER, "*/c-*"),
        management.add(parts.FLEET, "Cluster", "fleet-local/local"),
    ]
    outcome = run("--archive", installations.write(tmp_path / "a", *edits, base="rancher"))
    states = {item["link"]: item["state"] for item in outcome.verdict["timelines"][CLUSTER]}
    assert (states["Rancher connected"], states["in Fleet"]) == ("broken", "follows")
    assert states["network plugin running"] not in ("broken", "follows")
