"""Real nodes: that they work, and that they stay inside their namespaces."""

import contextlib
import os
import socket
import subprocess
from pathlib import Path

import psutil
import pytest
from support import CAPI, Admin, alive, cli, eventually, needs_real_nodes

from fleet_acceptance import CannotJudge
from fleet_sandbox import prove, scenes
from fleet_sandbox.launcher import SandboxProcess
from fleet_sandbox.real_nodes import host


def state_of_the_machine():
    settings = ("vm/overcommit_memory", "kernel/panic", "kernel/hostname", "net/ipv4/ip_forward")
    return (
        [Path("/proc/sys", name).read_text() for name in settings],
        Path("/proc/self/mounts").read_text(),
        socket.if_nameindex(),
        [Path(name).exists() for name in ("/var/lib/kubelet", "/var/lib/cni", "/var/log/pods")],
    )


def family_of(sandbox):
    (own,) = [each for each in psutil.Process().children() if str(sandbox.folder) in each.cmdline()]
    return own, own.children(recursive=True)


def ready_nodes(workload):
    return {
        node["metadata"]["name"]: node["status"]["nodeInfo"]["containerRuntimeVersion"]
        for node in workload.client.get("/api/v1/nodes")["items"]
        if any(c["type"] == "Ready" and c["status"] == "True" for c in node["status"]["conditions"])
    }


@pytest.fixture(scope="module")
def real():
    needs_real_nodes()
    before = state_of_the_machine()
    with SandboxProcess(real_nodes=True) as sandbox:
        sandbox.before = before
        sandbox.workload = Admin(sandbox.folder / "workloads/default/cluster1.kubeconfig")
        yield sandbox


def test_the_suite_passes_on_them_and_judges_the_cni(real, run):
    outcome = run("--kubeconfig", real.kubeconfig, "--timeout", "60s", "--hold", "0s")
    assert outcome.code == 0, outcome
    assert outcome.rows("The CNI is installed by Fleet", status="passed")
    runtimes = ready_nodes(real.workload)
    assert len(runtimes) == 2
    assert all(each.startswith("containerd://") for each in runtimes.values())


def test_no_kubelet_is_the_real_root(real):
    kubelets = [each for each in family_of(real)[1] if each.name() == "kubelet"]
    assert len(kubelets) == 2
    assert all(0 not in (*each.uids(), *each.gids()) for each in kubelets)


def test_nothing_inside_can_call_out(real):
    own, family = family_of(real)
    outside = os.readlink("/proc/self/ns/net")
    assert outside not in {os.readlink(f"/proc/{each.pid}/ns/net") for each in [own, *family]}
    routes = Path(f"/proc/{own.pid}/net/route").read_text().splitlines()[1:]
    assert [line.split()[0] for line in routes] == ["nodes"]
    enter = ["nsenter", f"--target={own.pid}", "--net"]
    enter += ["--user", "--preserve-credentials"] if os.geteuid() else []
    with socket.create_server(("127.0.0.1", 0)) as server:
        call = [host.find("busybox"), "nc", "-w1", "127.0.0.1", str(server.getsockname()[1])]
        answer = subprocess.run([*enter, *call], capture_output=True, text=True, input="")
    assert "refused" in answer.stderr


def programs_of(sandbox):
    """Returns the names of its processes. One that ends meanwhile is left out."""
    names = []
    for process in family_of(sandbox)[1]:
        with contextlib.suppress(psutil.NoSuchProcess):
            names.append(process.name())
    return names


def test_a_worker_joins_and_leaves_with_the_clusters_count(real):
    def scale(count):
        workers = {
            "machineDeployments": [{"class": "worker", "name": "workers", "replicas": count}]
        }
        change = {"spec": {"topology": {"workers": workers}}}
        Admin(real.kubeconfig).patch(CAPI, "clusters", "default", "cluster1", change=change)

    scale(2)
    eventually(lambda: len(ready_nodes(real.workload)) == 3)
    scale(1)
    eventually(lambda: len(real.workload.names("v1", "nodes")) == 2)
    assert programs_of(real).count("kubelet") == 2


def test_a_killed_sandbox_leaves_the_machine_as_it_was(real):
    assert state_of_the_machine() == real.before
    # CoreDNS may be on its way from the worker that has just left.
    eventually(lambda: {"kubelet", "containerd", "coredns"} <= set(programs_of(real)))
    own, family = family_of(real)
    own.kill()
    eventually(lambda: not alive(family))
    assert state_of_the_machine() == real.before
    assert {path.lstat().st_uid for path in real.folder.rglob("*")} == {os.getuid()}


def test_a_machine_is_told_all_that_it_lacks(monkeypatch, tmp_path):
    monkeypatch.setattr(host, "PATH", str(tmp_path))
    with pytest.raises(CannotJudge, match=r"(?s)lacks.*`ctr`.*containerd.*`nft`.*nftables"):
        host.install()


def test_a_fault_and_the_kind_of_nodes_must_fit(tmp_path):
    outcome = cli("sandbox", "--dir", tmp_path, "--fault", "no-route-between-nodes")
    assert outcome.code == 2 and "needs --real-nodes" in outcome.output, outcome
    needs_real_nodes()
    outcome = cli("sandbox", "--dir", tmp_path, "--fault", "calico-operator-hangs", "--real-nodes")
    assert outcome.code == 2 and "made for stand-in nodes" in outcome.output, outcome


@pytest.mark.parametrize(("ci", "code"), [("", 0), ("true", 1)])
def test_prove_says_what_it_left_out_and_ci_may_not(monkeypatch, capsys, ci, code):
    only = {name: scene for name, scene in scenes.ALL.items() if scene.needs_real_nodes}
    monkeypatch.setattr(scenes, "ALL", only)
    monkeypatch.setattr(host, "PATH", "/nowhere")
    monkeypatch.setenv("CI", ci)
    assert prove.prove([]) == code
    said = capsys.readouterr().out
    assert "Left out: no-route-between-nodes" in said and "package containerd" in said
