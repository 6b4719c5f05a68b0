"""Boots and stops the nodes: each is a containerd, a kubelet and a kube-proxy in namespaces."""

import json
import tempfile
from pathlib import Path

from fleet_acceptance.kube.resource import Json
from fleet_sandbox.credentials import Credentials
from fleet_sandbox.processes import Processes
from fleet_sandbox.real_nodes import host, images
from fleet_sandbox.real_nodes.enclosure import GATEWAY, SUBNET, Enclosure

MAX_NODES = 6
SERVICES, API_SERVICE, DNS_SERVICE = "10.96.0.0/16", "10.96.0.1", "10.96.0.10"
ADDRESSES = (GATEWAY, API_SERVICE, *(f"{SUBNET}.{number}" for number in range(1, MAX_NODES + 1)))
CNI_FOLDER = "/var/lib/cni/net.d"
_NAMESPACES = "unshare --mount --uts --ipc --pid --mount-proc --fork --kill-child"
_CONTAINERD = f"""
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
debug.level = "warn"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{images.PAUSE}"
disable_cgroup = true
disable_apparmor = true
restrict_oom_score_adj = true
cni = {{ bin_dir = "/run/programs/lib/cni", conf_dir = "{CNI_FOLDER}" }}
containerd.snapshotter = "native"
"""
_KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "featureGates": {"KubeletInUserNamespace": True},
    "authentication": {"x509": {"clientCAFile": "ca.crt"}, "webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "tlsCertFile": "tls.crt",
    "tlsPrivateKeyFile": "tls.key",
    "clusterDNS": [DNS_SERVICE],
    "clusterDomain": "cluster.local",
    "resolvConf": "",
    "nodeStatusUpdateFrequency": "1s",
    "volumePluginDir": "/var/lib/kubelet/volume-plugins",
    # The machine's cgroups, memory and disk are not the node's to manage.
    "cgroupsPerQOS": False,
    "enforceNodeAllocatable": [],
    "oomScoreAdj": 0,
    "failSwapOn": False,
    "evictionHard": {"memory.available": "0%"},
    "imageGCHighThresholdPercent": 100,
    "localStorageCapacityIsolation": False,
    "makeIPTablesUtilChains": False,
}


class Machines:
    def __init__(
        self,
        programs: Path,
        enclosure: Enclosure,
        processes: Processes,
        credentials: Credentials,
        more_images: list[Path],
    ) -> None:
        # The number of each node, by its name.
        self.running: dict[str, int] = {}
        self._programs = programs
        self._enclosure = enclosure
        self._processes = processes
        secrets = (credentials.authority, credentials.certificate, credentials.key)
        self._files = {
            "containerd.toml": _CONTAINERD.encode(),
            "images/0": images.build(programs),
            **{path.name: path.read_bytes() for path in secrets},
            **{f"images/{path.name}": path.read_bytes() for path in more_images},
        }

    def boot(
        self, name: str, kubeconfig: str, taints: list[Json], taken_ports: tuple[int, ...]
    ) -> None:
        number = self.running[name] = min({*range(1, MAX_NODES + 1)} - {*self.running.values()})
        script = Path(__file__).with_name("boot.sh").read_text()
        kubelet = json.dumps(_KUBELET | {"registerWithTaints": taints})
        own = {"kubeconfig": kubeconfig.encode(), "kubelet.json": kubelet.encode()}
        # Handed over open, because root's nodes run as a user who may not read the sandbox's files.
        with tempfile.TemporaryFile() as files:
            files.write(images.pack(self._files | own))
            files.seek(0)
            variables = {
                "PATH": host.PATH,
                "FILES": str(files.fileno()),
                "NAME": name,
                "NUMBER": str(number),
                "ADDRESS": f"{SUBNET}.{number}",
                "GATEWAY": GATEWAY,
                "SERVICES": SERVICES,
                "TAKEN_PORTS": " ".join(map(str, taken_ports)),
            }
            command = [*self._enclosure.as_its_root, *_NAMESPACES.split(), "bash", "-c", script]
            self._processes.start_with_input(
                name, command, env=variables, cwd=self._programs, pass_fds=[files.fileno()]
            )

    def keep_only(self, names: list[str]) -> None:
        for name in self.running.keys() - names:
            del self.running[name]
            self._processes.end(name)

    def run_on(self, name: str, *command: str) -> None:
        network = f"/proc/{self._processes.pid(name)}/root/run/netns/node"
        self._enclosure.run("nsenter", f"--net={network}", *command)
