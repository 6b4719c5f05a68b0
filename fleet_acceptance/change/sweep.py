"""Finds, and on request removes, what dead runs left on a cluster."""

from dataclasses import replace
from functools import partial
from typing import Any

from fleet_acceptance import clock
from fleet_acceptance.change import cleanup, journal
from fleet_acceptance.change.disruptions import PROBE_LABEL
from fleet_acceptance.change.guard import carries_run
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import kubeconfig
from fleet_acceptance.kube.client import Address, Client, WriteRefused
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.redaction import printable
from fleet_acceptance.settings import Settings

_CLUSTER_UNDOS = (
    {"metadata": {"labels": {PROBE_LABEL: None}}},
    {"metadata": {"annotations": {"imported": None}}},
)


def sweep(settings: Settings, *, remove: bool) -> int:
    client = Client(partial(kubeconfig.load, settings.kubeconfig, settings.context))
    pages = client.pages(journal.LEASES.path, labelSelector=RUN_LABEL)
    problems: list[str] = []
    dead = 0
    for lease in [item for page in pages for item in page["items"]]:
        if journal.is_alive(lease, clock.now() + client.skew):
            print(f"Run {lease['metadata']['labels'][RUN_LABEL]} is still going: left alone.")
        else:
            dead += 1
            problems += _sweep_run(client, lease, settings.timeout, remove)
    if not dead:
        print("No dead run has left anything.")
    elif not remove:
        print("Nothing was changed. Add --yes to remove these.")
    for problem in problems:
        print(problem)
    return 2 if problems else 0


def _sweep_run(client: Client, lease: Json, timeout: float, remove: bool) -> list[str]:
    metadata = lease["metadata"]
    run, content = metadata["labels"][RUN_LABEL], journal.content_of(lease)
    own = replace(journal.LEASES, name=metadata["name"], uid=metadata["uid"])
    lines = [
        *map(str, [*cleanup.remaining(client, run, content.created), own]),
        *(f"a changed setting on {address}" for address, _ in content.undo),
    ]
    print(printable("\n  ".join([f"Run {run} left:", *lines])), flush=True)
    if not remove:
        return []
    client.guard = partial(_guard, client, run)
    problems = cleanup.put_back(client, content, timeout) + cleanup.remove(
        client, run, content, timeout
    )
    if not problems:
        client.delete(own)
        print("  Removed.")
    return problems


def _guard(client: Client, run: str, verb: str, address: Address, body: Any) -> None:
    """Anyone who can write a Lease could have written the journal, so it is not obeyed blindly."""
    if verb == "delete":
        current = client.find(address)
        allowed = current is None or carries_run(current, run)
    elif address.api_version in AddonConfig.api_versions():
        allowed = isinstance(body, list) and all(
            str(step.get("path")).startswith("/spec/cluster/agentEnvVars") for step in body
        )
    else:
        allowed = address.api_version in CapiCluster.api_versions() and body in _CLUSTER_UNDOS
    if not allowed:
        raise WriteRefused(f"Refused to {verb} {address}: no run makes that change.")
