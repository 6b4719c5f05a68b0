"""A Lease that lists what a run is about to create or change, and shows that the run is alive."""

import contextlib
import hashlib
import os
import socket
import threading
from dataclasses import replace
from pathlib import Path

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.change.undo import Undo
from fleet_acceptance.files import documents
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.report import migrations

FORMAT = 2
LEASES = Address("coordination.k8s.io/v1", "leases", "default")
LEASE_SECONDS = 120
_RENEW_EVERY = 10
_CONTENT = "fleet-acceptance/ledger"


class Content(msgspec.Struct):
    format: int = FORMAT
    created: list[Address] = []
    undo: list[Undo] = []
    # From the namespace of a traffic probe to the key of the workload cluster that it is on.
    probes: dict[str, str] = {}

    @property
    def settings(self) -> set[tuple[str, tuple[str, ...]]]:
        """Returns the uid and path of each field that has yet to be put back."""
        return {(change.address.uid, change.path) for change in self.undo}


class Journal:
    """Is saved before each change, so that a killed run leaves nothing unlisted."""

    def __init__(self, client: Client, run: str, content: Content) -> None:
        self.content = content
        self.address: Address | None = None
        self._client = client
        self._run = run
        self._stopped = threading.Event()

    def save(self) -> None:
        if self.address:
            self._client.patch(self.address, {"metadata": listing(self.content)})
            return
        address = address_for(self._run)
        metadata = {"name": address.name, "labels": {RUN_LABEL: self._run}}
        spec = {
            "holderIdentity": f"{_machine()}/{os.getpid()}",
            "leaseDurationSeconds": LEASE_SECONDS,
        }
        lease = {
            "apiVersion": address.api_version,
            "kind": "Lease",
            "metadata": metadata | listing(self.content),
            "spec": spec | self._renewal(),
        }
        self.address = replace(address, uid=self._client.create(address, lease)["metadata"]["uid"])
        threading.Thread(target=self._renew, args=(self.address,), daemon=True).start()

    def close(self, *, finished: bool) -> None:
        """Deletes the Lease if all is cleaned up, and otherwise leaves it to `sweep`."""
        self._stopped.set()
        if self.address and finished:
            self._client.delete(self.address)
        elif self.address:
            left = {"metadata": listing(self.content), "spec": {"holderIdentity": None}}
            self._client.patch(self.address, left)

    def _renewal(self) -> Json:
        return {"renewTime": clock.stamp(clock.now() + self._client.skew, "microseconds")}

    def _renew(self, address: Address) -> None:
        while not self._stopped.wait(_RENEW_EVERY):
            with contextlib.suppress(CannotJudge):
                self._client.patch(address, {"spec": self._renewal()})


def address_for(run: str) -> Address:
    return replace(LEASES, name=f"fleet-acceptance-{run}")


def listing(content: Content) -> Json:
    """Returns the part of a Lease's metadata that holds the content."""
    return {"annotations": {_CONTENT: msgspec.json.encode(content).decode()}}


def content_of(lease: Json) -> Content:
    text = (lease["metadata"].get("annotations") or {}).get(_CONTENT, "")
    origin = f"Lease {lease['metadata']['name']}"
    return documents.parse_versioned(text, Content, FORMAT, origin, migrations.lease)


def is_alive(lease: Json, now: float) -> bool:
    machine, _, process = lease["spec"].get("holderIdentity", "").partition("/")
    if not machine:
        return False
    if machine == _machine() and process.isdecimal() and Path("/proc/self").exists():
        with contextlib.suppress(OSError):
            state = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0]
            if state != "Z":
                return True
        return False
    return now < (clock.parse(lease["spec"].get("renewTime")) or 0) + LEASE_SECONDS


def _machine() -> str:
    """Returns a name that is the same only for one boot, one user and one pid namespace."""
    parts = [socket.gethostname()]
    with contextlib.suppress(OSError):
        parts += [
            Path("/proc/sys/kernel/random/boot_id").read_text(),
            os.readlink("/proc/self/ns/pid"),
        ]
        parts.append(str(os.getuid()))
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]
