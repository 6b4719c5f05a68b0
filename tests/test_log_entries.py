"""What is quoted of log lines that real controllers wrote."""

import json

import pytest
from edits import LONG_AGO, NEVER_SEEN, ago, installation, spec

from fleet_acceptance.checks import agent
from fleet_acceptance.diagnosis import evidence
from fleet_acceptance.kube import log_entries
from fleet_acceptance.model.fleet import AgentLease

CAAPF = (
    "2027-01-04T14:04:24.852530Z ERROR reconciling object:reconcile:patch: "
    "controller::controllers::controller: error="
)
CONFLICT = 'Patch error: ApiError: Apply failed with 1 conflict: conflict with "kubectl-edit"'
DUMP = (
    ': Conflict (Status { status: Some(Failure), code: 409, message: "Apply failed with 1 '
    'conflict: conflict with \\"kubectl-edit\\"", reason: "Conflict" })'
)
FIELDS = ' object.ref=Cluster.v1beta2.cluster.x-k8s.io/cluster1.default name="cluster1"'


@pytest.mark.parametrize("end", [DUMP + FIELDS, FIELDS, ""])
def test_an_error_of_caapf_is_quoted_without_its_wrapping(end):
    entry = log_entries.read(CAAPF + CONFLICT + end, 0)
    assert (entry.text, entry.is_mild) == (CONFLICT, False)


def test_the_error_that_stopped_the_agent_comes_before_the_work_that_it_called_off():
    taken = "failed to create listener: listen tcp :8080: bind: address already in use"
    unsynced = "Timeout: failed waiting for *v1alpha1.BundleDeployment Informer to sync"
    canceled = "client rate limiter Wait returned an error: context canceled"
    logged = [
        (20, "failed to start agent", taken),
        (20, "failed to get informer from cache", unsynced),
        (5, "failed to report initial cluster status", canceled),
    ]
    cluster = installation(NEVER_SEEN).to_be_explained()
    cluster.workload.mirror.log = lambda *_: [
        json.dumps({"level": "error", "ts": ago(age), "msg": message, "error": error})
        for age, message, error in logged
    ]
    (finding,) = agent.has_checked_in(cluster)
    quotes = evidence.gather(cluster, finding)
    assert [quote.text for quote in quotes] == [f"failed to start agent: {taken}"]


@pytest.mark.parametrize(
    ("message", "explains"), [("Reconciler error", False), ("Failed to update lease", True)]
)
def test_an_error_about_one_bundle_does_not_explain_a_lapsed_lease(message, explains):
    cluster = installation(("w", AgentLease, "fleet-agent", spec(renewTime=LONG_AGO)))
    line = json.dumps({"level": "error", "ts": ago(5), "msg": message, "error": "its words"})
    cluster.workload.mirror.log = lambda *_: [line]
    (finding,) = agent.is_running(cluster)
    quotes = evidence.gather(cluster, finding)
    assert any("its words" in quote.text for quote in quotes) == explains


@pytest.mark.parametrize(
    ("line", "is_mild"),
    [
        ("[INFO] reflector.go:251: failed to list *v1.Service: i/o timeout", False),
        ("[INFO] failed to find a cached answer", True),
    ],
)
def test_a_failed_read_of_the_api_counts_as_an_error_at_any_level(line, is_mild):
    assert log_entries.read(line, 0).is_mild == is_mild


def test_what_klog_puts_before_an_error_is_left_out():
    error = "Failed to watch *v3.Setting: settings.management.cattle.io is forbidden"
    line = (
        'E0104 04:16:12.366819 1 reflector.go:158] "Unhandled Error" err="k8s.io/client-go@v0.31.4'
        f'/tools/cache/reflector.go:243: {error}" logger="UnhandledError"'
    )
    assert log_entries.read(line, 0).text == error


def test_a_windows_line_break_in_an_error_is_a_space():
    line = r'{"msg":"refused","error":"<html>\r\n403"}'
    assert log_entries.read(line, 0).text == "refused: <html> 403"
