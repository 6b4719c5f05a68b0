"""A Lease that lists what a run is about to create or change, and shows that the run is alive."""

import contextlib
import hashlib
import os
import socket
import threading
from collections.abc import Iterator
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


class _Format1(msgspec.Struct):
    created: list[Address] = []
    awaited: list[Address] = []
    undo: list[tuple[Address, Json | list[Json]]] = []


class Journal:
    """Written before each change, so that a killed run leaves nothing unlisted."""

    def __init__(self, client: Client, run: str, content: Content) -> None:
        self.content = content
        self.address: Address | None = None
        self._client = client
        self._run = run
        self._stopped = threading.Event()

    def save(self) -> None:
        annotations = {_CONTENT: msgspec.json.encode(self.content).decode()}
        if self.address:
            self._client.patch(self.address, {"metadata": {"annotations": annotations}})
            return
        address = replace(LEASES, name=f"fleet-acceptance-{self._run}")
        metadata = {"name": address.name, "labels": {RUN_LABEL: self._run}}
        spec = {
            "holderIdentity": f"{_machine()}/{os.getpid()}",
            "leaseDurationSeconds": LEASE_SECONDS,
        }
        lease = {
            "apiVersion": address.api_version,
            "kind": "Lease",
            "metadata": metadata | {"annotations": annotations},
            "spec": spec | self._renewal(),
        }
        self.address = replace(address, uid=self._client.create(address, lease)["metadata"]["uid"])
        threading.Thread(target=self._renew, args=(self.address,), daemon=True).start()

    def close(self, *, finished: bool) -> None:
        """An unfinished journal stays, without a holder, for `sweep`."""
        self._stopped.set()
        if self.address and finished:
            self._client.delete(self.address)
        elif self.address:
            self._client.patch(self.address, {"spec": {"holderIdentity": None}})

    def _renewal(self) -> Json:
        return {"renewTime": clock.stamp(clock.now() + self._client.skew, "microseconds")}

    def _renew(self, address: Address) -> None:
        while not self._stopped.wait(_RENEW_EVERY):
            with contextlib.suppress(CannotJudge):
                self._client.patch(address, {"spec": self._renewal()})


def content_of(lease: Json) -> Content:
    text = (lease["metadata"].get("annotations") or {}).get(_CONTENT, "")
    origin = f"Lease {lease['metadata']['name']}"
    if documents.parse_versioned(text, Json, FORMAT, origin)["format"] == FORMAT:
        return documents.parse_json(text, Content, origin)
    old = documents.parse_json(text, _Format1, origin)
    try:
        return Content(created=old.created, undo=list(_from_format_1(old)))
    except (KeyError, TypeError, AttributeError, ValueError):
        raise CannotJudge(f"{origin} lists a change that no run makes.") from None


def _from_format_1(old: _Format1) -> Iterator[Undo]:
    """It held merge patches of labels and annotations, and JSON patches of agent variables."""
    awaited = iter(old.awaited)
    for address, change in old.undo:
        if isinstance(change, dict):
            ((section, fields),) = change["metadata"].items()
            for name, value in fields.items():
                after = next(awaited, None) if name == "imported" else None
                yield Undo(address, ("metadata", section, name), value, after=after)
            continue
        for test, step in zip(change[::2], change[1::2], strict=True):
            path = tuple(part for part in test["path"].split("/")[1:] if not part.isdecimal())
            for made in test["value"] if isinstance(test["value"], list) else [test["value"]]:
                yield Undo(address, (*path, made["name"]), step.get("value"), made)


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
    """The same only where process ids mean the same: one boot, one user, one pid namespace."""
    parts = [socket.gethostname()]
    with contextlib.suppress(OSError):
        parts += [
            Path("/proc/sys/kernel/random/boot_id").read_text(),
            os.readlink("/proc/self/ns/pid"),
        ]
        parts.append(str(os.getuid()))
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]
