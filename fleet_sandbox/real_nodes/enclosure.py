"""Moves the sandbox into a network of its own. Callers can come in, and nothing can call out."""

import contextlib
import ctypes
import os
import socket
import subprocess
import threading
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_sandbox.processes import LOOPBACK
from fleet_sandbox.real_nodes import host

SUBNET = "10.200.0"
# Where nodes and pods find what listens on the sandbox's loopback.
GATEWAY = f"{SUBNET}.254"
# Root lends its nodes ids from a range that no distribution gives to anyone.
_UNUSED_IDS = 1_900_000_000
_BRIDGE = f"""
ip link set lo up
ip link add nodes up address 02:00:00:00:00:fe type bridge
ip address add {GATEWAY}/24 dev nodes
echo 1 >/proc/sys/net/ipv4/conf/nodes/route_localnet
nft add table ip sandbox
for hook in prerouting output; do
  nft add chain ip sandbox $hook "{{ type nat hook $hook priority -100; }}"
  nft add rule ip sandbox $hook ip daddr {GATEWAY} dnat to {LOOPBACK}
done
"""


class Enclosure:
    """Make it before any thread starts. `ports` are those that it can forward from outside."""

    def __init__(self, ports: list[int]) -> None:
        self._listeners = [socket.create_server((LOOPBACK, port)) for port in ports]
        # The prefix that runs a command as root in here, who is an ordinary user outside.
        self.as_its_root: list[str] = []
        holder = subprocess.Popen(
            ["unshare", "--user", "--net", "sh", "-c", "echo; read -r _"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PATH": host.PATH},
        )
        with holder:
            assert holder.stdout
            holder.stdout.readline()
            self._enter(Path(f"/proc/{holder.pid}"))
        self.run("sh", "-ec", _BRIDGE)

    def forward_a_port(self) -> int:
        """Returns a port that is forwarded from the machine's loopback to the same port inside."""
        listener = self._listeners.pop()
        threading.Thread(target=_accept, args=(listener,), daemon=True).start()
        return int(listener.getsockname()[1])

    def run(self, *command: str) -> None:
        _run(*self.as_its_root, *command)

    def _enter(self, holder: Path) -> None:
        users = os.open(holder / "ns/user", os.O_RDONLY)
        if os.geteuid() == 0:
            for name in ("uid_map", "gid_map"):
                (holder / name).write_text(f"0 {_UNUSED_IDS} {host.IDS + 1}")
            self.as_its_root = ["nsenter", f"--user=/proc/{os.getpid()}/fd/{users}"]
        else:
            for kind, own in (("uid", os.getuid()), ("gid", os.getgid())):
                ranges = f"0 {own} 1 1 {host.subordinate_ids(f'sub{kind}')} {host.IDS}"
                _run(f"new{kind}map", holder.name, *ranges.split())
            _join(users)
        _join(os.open(holder / "ns/net", os.O_RDONLY))


def _run(*command: str) -> None:
    if error := host.error_of(*command):
        raise CannotJudge(f"Cannot set up the real nodes: {error}")


def _join(namespace: int) -> None:
    if ctypes.CDLL(None, use_errno=True).setns(namespace, 0):
        raise CannotJudge(f"Cannot enter the nodes' namespaces: {os.strerror(ctypes.get_errno())}")


def _accept(listener: socket.socket) -> None:
    while True:
        threading.Thread(target=_relay, args=(listener.accept()[0],), daemon=True).start()


def _relay(caller: socket.socket) -> None:
    with contextlib.suppress(OSError), caller, socket.create_connection(caller.getsockname()) as to:
        answers = threading.Thread(target=_copy, args=(to, caller), daemon=True)
        answers.start()
        _copy(caller, to)
        answers.join()


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(2**16):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
