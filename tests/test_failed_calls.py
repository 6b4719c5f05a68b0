"""A pod's call got no answer: what lies on its way is quoted second."""

import installations
import pytest
from installations import spec, status, workload
from support import all_text
from table.parts import first_container

AGENT = "cattle-fleet-system/fleet-agent-*"
CRASHES = workload.patch("Pod", AGENT, status(conditions=[{"type": "Ready", "status": "False"}]))
URL = 'ERROR Get "https://rancher.example.com/apis"'
PROXY = "http://ann:pr0xy-Pa55@proxy.example.com:3128"
DENY_ALL = workload.patch("NetworkPolicy", "*/default-allow-all", spec(egress=None))


@pytest.fixture
def four_lines(run, tmp_path):
    """Returns the start of the failure of an agent that logs `error`, and all that was stored."""

    def judged(error, *edits):
        archive = installations.write(tmp_path / "a", CRASHES, workload.log(AGENT, error), *edits)
        outcome = run("--archive", archive, "--tags", "@id:agent-at-work")
        (row,) = outcome.rows(status="failed")
        return "\n".join(row["message"].splitlines()[:4]), all_text(outcome.folder)

    return judged


@pytest.mark.parametrize(
    ("error", "value", "is_quoted"),
    [
        (f"{URL}: Forbidden", PROXY, True),
        (f"{URL}: proxyconnect tcp: dial tcp 10.0.0.1:3128: i/o timeout", PROXY, True),
        (f"{URL}: dial tcp 10.0.0.2:443: i/o timeout", PROXY, False),
        ("ERROR secrets is Forbidden", PROXY, False),
        (f"{URL}: Forbidden", "", False),
    ],
)
def test_a_proxy_is_named_but_not_its_url(four_lines, error, value, is_quoted):
    variables = [{"name": "HTTPS_PROXY", "value": value}]
    lines, stored = four_lines(error, workload.patch("Pod", AGENT, first_container(env=variables)))
    assert ("it has HTTPS_PROXY set" in lines) == is_quoted
    assert "pr0xy-Pa55" not in stored and "proxy.example.com" not in stored


@pytest.mark.parametrize(("host", "is_quoted"), [("rancher", True), ("other", False)])
def test_the_dns_server_is_heard_on_the_same_name(four_lines, host, is_quoted):
    said = f"[ERROR] plugin/errors: 2 {host}.example.com. A: read udp 10.0.0.53:53: i/o timeout"
    error = f"{URL}: dial tcp: lookup rancher.example.com on 10.96.0.10:53: server misbehaving"
    lines, _ = four_lines(error, workload.log("kube-system/coredns-*", said))
    assert ("10.0.0.53" in lines) == is_quoted


@pytest.mark.parametrize(
    ("error", "is_quoted"), [(f"{URL}: dial tcp: i/o timeout", True), ("ERROR bad flag", False)]
)
def test_a_policy_comes_before_the_state_of_the_pod(four_lines, error, is_quoted):
    in_a_loop = {"name": "fleet-agent", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    on_pod_network = workload.patch(
        "Pod", AGENT, spec(hostNetwork=False), status(containerStatuses=[in_a_loop])
    )
    unrelated = workload.event("Pod", AGENT, "FailedMount", "a volume is slow")
    lines, _ = four_lines(error, on_pod_network, unrelated, DENY_ALL)
    assert ("restricted by NetworkPolicy" in lines) == is_quoted


@pytest.mark.parametrize(("node", "is_quoted"), [("cluster1-worker", True), ("elsewhere", False)])
def test_kube_proxy_is_heard_if_it_cannot_read_the_services(four_lines, node, is_quoted):
    proxy = "kube-system/kube-proxy-x"
    runs = workload.add("v1", "Pod", proxy, spec(nodeName=node, containers=[{"name": "a"}]))
    said = workload.log(proxy, "ERROR failed to list *v1.Service: no such host")
    lines, _ = four_lines(f"{URL}: dial tcp 10.96.0.1:443: i/o timeout", runs, said)
    assert ("failed to list *v1.Service" in lines) == is_quoted


def test_a_healthy_agent_behind_a_proxy_passes(run, tmp_path):
    def with_a_proxy(pod):
        variables = [*pod["spec"]["containers"][0]["env"], {"name": "HTTPS_PROXY", "value": PROXY}]
        return first_container(env=variables)(pod)

    archive = installations.write(tmp_path / "a", workload.patch("Pod", AGENT, with_a_proxy))
    outcome = run("--archive", archive)
    assert outcome.code == 0, outcome
