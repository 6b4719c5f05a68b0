"""One etcd, and on it any number of API servers with their controller managers."""

import secrets
import time
from functools import partial
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.kube import clock, kubeconfig
from fleet_acceptance.kube.client import ApiError, Client
from fleet_sandbox.credentials import Credentials, write_private
from fleet_sandbox.processes import LOOPBACK, Processes
from fleet_sandbox.real_nodes.enclosure import GATEWAY, Enclosure
from fleet_sandbox.real_nodes.machines import SERVICES

START_TIMEOUT = 120
# Sockets in the private folder, where the programs run. etcd takes only names of this form.
_ETCD, _ETCD_PEER = "unix://etcd:1", "unix://etcd:2"
_CONTROLLERS = (
    "garbagecollector,namespace,serviceaccount,serviceaccount-token,root-ca-cert-publisher"
)
_WORKLOAD_CONTROLLERS = "deployment,replicaset,statefulset,daemonset,nodelifecycle"
# Real pods find the API server through its Service, and have tokens for it.
_FOR_REAL_PODS = {
    "advertise-address": GATEWAY,
    "endpoint-reconciler-type": "lease",
    "disable-admission-plugins": "",
    # With this etcd the cache refuses a watch from "now", which the real agent needs.
    "watch-cache": "false",
}
# `admin` is the user of every kubeconfig that the sandbox hands out.
_AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [{"level": "Metadata", "users": ["admin"]}, {"level": "None"}],
}


def start_etcd(processes: Processes) -> None:
    flags: dict[str, object] = {
        "data-dir": "etcd",
        "listen-client-urls": _ETCD,
        "advertise-client-urls": _ETCD,
        "listen-peer-urls": _ETCD_PEER,
        "initial-advertise-peer-urls": _ETCD_PEER,
        "initial-cluster": f"default={_ETCD_PEER}",
        "unsafe-no-fsync": "true",
        "enable-grpc-gateway": "false",
        # Each read copies the writes that wait for their batch, so batches are kept small.
        "backend-batch-limit": 20,
    }
    processes.start("etcd", "etcd", flags)


class ControlPlane:
    def __init__(
        self,
        name: str,
        processes: Processes,
        credentials: Credentials,
        logs: Path,
        enclosure: Enclosure | None,
    ) -> None:
        self.name = name
        self._processes = processes
        self._credentials = credentials
        self._for_real_pods = enclosure is not None and name != "management"
        port = enclosure.forward_a_port() if enclosure else processes.free_port()
        self.server = f"https://{LOOPBACK}:{port}"
        self.server_for_nodes = f"https://{GATEWAY if enclosure else LOOPBACK}:{port}"
        tokens = {user: secrets.token_hex(24) for user in ("admin", "sandbox")}
        self.admin_kubeconfig = credentials.kubeconfig("sandbox", self.server, tokens["admin"])
        folder = credentials.folder / name
        own = credentials.kubeconfig("sandbox", self.server, tokens["sandbox"])
        self.node_kubeconfig = own.replace(self.server, self.server_for_nodes)
        self._kubeconfig = write_private(folder / "kubeconfig", own)
        self.client = Client(partial(kubeconfig.load, str(self._kubeconfig)), lambda *_: None)
        users = "".join(f"{token},{user},{user},system:masters\n" for user, token in tokens.items())
        processes.start(
            f"{name}-apiserver",
            "kube-apiserver",
            {
                "bind-address": LOOPBACK,
                "advertise-address": LOOPBACK,
                "secure-port": port,
                "endpoint-reconciler-type": "none",
                "tls-cert-file": credentials.certificate,
                "tls-private-key-file": credentials.key,
                "anonymous-auth": "false",
                "token-auth-file": write_private(folder / "tokens.csv", users),
                "authorization-mode": "RBAC",
                "etcd-servers": _ETCD,
                "etcd-prefix": f"/{name}",
                "kubelet-certificate-authority": credentials.authority,
                "kubelet-client-certificate": credentials.certificate,
                "kubelet-client-key": credentials.key,
                "kubelet-preferred-address-types": "InternalIP",
                "service-account-issuer": self.server,
                "service-account-key-file": credentials.key,
                "service-account-signing-key-file": credentials.key,
                "service-cluster-ip-range": SERVICES,
                "disable-admission-plugins": "ServiceAccount",
                "allow-privileged": "true",
                "enable-priority-and-fairness": "false",
                "profiling": "false",
                # With this etcd the cache cannot serve streaming lists, which the real CAAPF needs.
                "watch-cache": str(name != "management").lower(),
                "etcd-compaction-interval": "0",
                "audit-policy-file": write_private(
                    folder / "audit.yaml", documents.dump(_AUDIT_POLICY)
                ),
                "audit-log-path": logs / f"{name}-audit.log",
            }
            | (_FOR_REAL_PODS if self._for_real_pods else {}),
        )

    def await_ready(self) -> None:
        deadline = clock.now() + START_TIMEOUT
        while True:
            self._processes.check()
            try:
                self.client.text("/readyz")
                return
            except ApiError as error:
                if clock.now() > deadline:
                    raise CannotJudge(
                        f"The sandbox's {self.name} API server did not start: {error}"
                    ) from None
            time.sleep(0.1)

    def start_controllers(self, *, with_nodes: bool) -> None:
        """Call once the schemas are in: garbage collection finds new kinds only every 30 s."""
        common: dict[str, object] = {
            "kubeconfig": self._kubeconfig,
            "secure-port": 0,
            "leader-elect": "false",
            "kube-api-qps": 500,
            "kube-api-burst": 1000,
        }
        controllers = f"{_CONTROLLERS},{_WORKLOAD_CONTROLLERS}" if with_nodes else _CONTROLLERS
        manager = {
            "controllers": controllers + (",endpointslice" if self._for_real_pods else ""),
            "service-account-private-key-file": self._credentials.key,
            "root-ca-file": self._credentials.authority,
            "node-monitor-period": "500ms",
            "node-monitor-grace-period": "720h",  # The stand-in nodes send no heartbeats.
            "node-startup-grace-period": "720h",
        }
        self._processes.start(
            f"{self.name}-controller-manager", "kube-controller-manager", common | manager
        )
        if with_nodes:
            self._processes.start(f"{self.name}-scheduler", "kube-scheduler", common)
