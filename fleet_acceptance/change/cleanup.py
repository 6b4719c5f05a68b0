"""Puts settings back and removes what a run created. Runs and `sweep` share it."""

import contextlib
import time
from dataclasses import replace

import urllib3

from fleet_acceptance import clock
from fleet_acceptance.change.guard import carries_run
from fleet_acceptance.change.journal import Content
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.progress import say

# A namespace alone takes several seconds to go, however short the run's timeout.
MIN_TIMEOUT = 20.0
_ADVICE = "Try again with: fleet-acceptance sweep --yes"


def put_back(client: Client, content: Content, timeout: float) -> list[str]:
    try:
        # Turtles marks a cluster as removed only while it lets go of it. Undoing must come after.
        for address in content.awaited:
            if (item := client.find(address)) and item["metadata"].get("deletionTimestamp"):
                _await_gone(client, address, clock.now() + max(timeout, MIN_TIMEOUT))
        content.awaited.clear()
    except CannotJudge as error:
        return [f"Could not put the settings back, because {error}. {_ADVICE}"]
    problems = []
    for entry in reversed(content.undo.copy()):
        try:
            _undo(client, *entry)
            content.undo.remove(entry)
        except CannotJudge as error:
            problems.append(f"Could not put back {entry[0]}: {error}. {_ADVICE}")
    return problems


def _undo(client: Client, address: Address, change: Json | list[Json]) -> None:
    current = client.find(address)
    if current is None or current["metadata"]["uid"] != address.uid:
        return
    if isinstance(change, list):
        variables = Resource(current).at("spec.cluster.agentEnvVars", [])
        made = [step["value"] for step in change if step["op"] == "test"]
        if not any(each in variables or each == variables for each in made):
            return  # It was never made, or somebody has set other values since.
    client.patch(address, change)


def remaining(client: Client, run: str, addresses: list[Address]) -> list[Address]:
    found = ((address, client.find(address)) for address in addresses)
    return [
        replace(address, uid=item["metadata"]["uid"])
        for address, item in found
        if item and carries_run(item, run)
    ]


def remove(client: Client, run: str, content: Content, timeout: float) -> list[str]:
    """Clusters go first, while the identities and templates that free their machines exist."""
    newest_first = content.created[::-1]
    clusters = [each for each in newest_first if _is_cluster(each)]
    namespaces = [each for each in newest_first if each.plural == "namespaces"]
    rest = [each for each in newest_first if each not in (*clusters, *namespaces)]
    try:
        for stage in (clusters, rest, namespaces):
            if stage is rest and (users := _other_users(client, run, content)):
                raise CannotJudge(f"{', '.join(users)} did not come from this run, but needs them")
            present = remaining(client, run, stage)
            for address in present:
                client.delete(address)
            deadline = clock.now() + max(timeout, MIN_TIMEOUT)
            for address in present:
                _await_gone(client, address, deadline)
    except CannotJudge as error:
        left = newest_first
        with contextlib.suppress(CannotJudge):
            left = remaining(client, run, left)
        lines = [f"Clean-up failed: {error}. Left behind:", *map(str, left)]
        return ["\n  ".join(lines) + f"\n{_ADVICE}"]
    return []


def _is_cluster(address: Address) -> bool:
    return (
        address.plural == CapiCluster.plural and address.api_version in CapiCluster.api_versions()
    )


def _other_users(client: Client, run: str, content: Content) -> list[str]:
    """Clusters that somebody else put in the run's namespaces or on its classes."""
    version = next((each.api_version for each in content.created if _is_cluster(each)), None)
    if version is None:
        return []
    shared = [each for each in content.created if each.plural in ("namespaces", "clusterclasses")]
    ours = {f"{each.namespace}/{each.name}".lstrip("/") for each in remaining(client, run, shared)}
    pages = client.pages(Address(version, CapiCluster.plural).path)
    clusters = (CapiCluster(item) for page in pages for item in page["items"])
    return [
        each.key
        for each in clusters
        if ours & {each.namespace, each.class_key} and not carries_run(each.raw, run)
    ]


def _await_gone(client: Client, address: Address, deadline: float) -> None:
    next_progress = clock.now() + 10
    while (item := client.find(address)) and item["metadata"]["uid"] == address.uid:
        holders = ", ".join(item["metadata"].get("finalizers") or ["its content"])
        if clock.now() > deadline:
            raise CannotJudge(f"{address} is still held by {holders}")
        if clock.now() > next_progress:
            say(f"  ... waiting for {address} to go, held by {holders}")
            next_progress += 30
        try:
            with contextlib.closing(
                client.watch(
                    replace(address, name="").path,
                    5,
                    timeoutSeconds=2,
                    fieldSelector=f"metadata.name={address.name}",
                    resourceVersion=item["metadata"]["resourceVersion"],
                )
            ) as watch:
                first = next(iter(watch), b"")
        except (CannotJudge, urllib3.exceptions.HTTPError):
            first = b""
        if b'"DELETED"' not in first[:20]:
            time.sleep(0.1)
