"""Puts settings back and removes what a run created. Runs and `sweep` share it."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import urllib3

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import undo
from fleet_acceptance.change.journal import Content
from fleet_acceptance.change.permission import carries_run, is_invented
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.report.progress import say

# A namespace alone takes several seconds to go, however short the run's timeout.
MIN_TIMEOUT = 20.0
# Rancher's clean-up job sleeps for a minute, and then has namespaces to delete.
MIN_CLEAN_UP_JOB_TIMEOUT = 180.0
_ADVICE = "Try again with: fleet-acceptance sweep --yes"


def put_back(
    client: Client, workload: Callable[[str], Client], content: Content, timeout: float
) -> list[str]:
    """The problems. What is put back leaves `content`."""
    try:
        for each in content.undo:
            if each.after:
                _await_removal(client, each.after, workload, each.address, timeout)
    except CannotJudge as error:
        return [f"Could not put the settings back, because {error}. {_ADVICE}"]
    by_object: dict[Address, list[undo.Undo]] = defaultdict(list)
    for each in reversed(content.undo):
        by_object[each.address].append(each)
    problems = []
    for address, edits in by_object.items():
        try:
            undo.write(client, address, edits)
            content.undo = [each for each in content.undo if each.address != address]
        except CannotJudge as error:
            problems.append(f"Could not put back {address}: {error}. {_ADVICE}")
    return problems


def _await_removal(
    client: Client,
    record: Address,
    workload: Callable[[str], Client],
    cluster: Address,
    timeout: float,
) -> None:
    """Rancher's job would delete the agents of an import that came too early."""
    if (item := client.find(record)) and item["metadata"].get("deletionTimestamp"):
        _await_gone(client, record, clock.now() + max(timeout, MIN_TIMEOUT))
    if not client.find(cluster):
        return
    key = f"{cluster.namespace}/{cluster.name}"
    deadline, next_progress = clock.now() + max(timeout, MIN_CLEAN_UP_JOB_TIMEOUT), clock.now() + 5
    while busy := _still_cleaning(workload(key)):
        if clock.now() > deadline:
            raise CannotJudge(f"Rancher has not finished cleaning up {key}: {busy}")
        if clock.now() > next_progress:
            say(f"  ... waiting for Rancher to clean up {key}: {busy}")
            next_progress += 30
        time.sleep(0.25)


def _still_cleaning(client: Client) -> str:
    pages = client.pages(Address("batch/v1", "jobs", "default").path)
    for job in (Resource(item) for page in pages for item in page["items"] or []):
        if job.name.startswith("cattle-cleanup") and not any(
            map(job.is_true, ("Complete", "Failed"))
        ):
            return f"its job {job} has not ended"
    for name in ("cattle-system", "cattle-fleet-system"):
        if (found := client.find(Address("v1", "namespaces", name=name))) and (
            Resource(found).deleting
        ):
            return f"namespace {name} is being deleted"
    return ""


def remove_probes(
    client: Client, workload: Callable[[str], Client], run: str, content: Content, timeout: float
) -> list[str]:
    """The problems. What is gone, with its cluster or alone, leaves `content`."""
    problems, going = [], []
    for name, key in content.probes.items():
        try:
            namespace, _, short_name = key.partition("/")
            versions = CapiCluster.api_versions()
            exists = any(
                client.find(Address(v, CapiCluster.plural, namespace, short_name)) for v in versions
            )
            own = [Address("v1", "namespaces", name=name)] * (exists and is_invented(name, run))
            present = remaining(workload(key), run, own)
            for address in present:
                workload(key).delete(address)
            going.append((name, key, present))
        except CannotJudge as error:
            problems.append(f"Could not remove the probe {name} from {key}: {error}. {_ADVICE}")
    deadline = clock.now() + max(timeout, MIN_TIMEOUT)
    for name, key, present in going:
        try:
            for address in present:
                _await_gone(workload(key), address, deadline)
            del content.probes[name]
        except CannotJudge as error:
            problems.append(f"Could not remove the probe {name} from {key}: {error}. {_ADVICE}")
    return problems


def removable(content: Content, run: str) -> list[Address]:
    """Newest first. A namespace whose name somebody chose stays."""
    newest_first = content.created[::-1]
    return [e for e in newest_first if e.plural != "namespaces" or is_invented(e.name, run)]


def remaining(client: Client, run: str, addresses: list[Address]) -> list[Address]:
    found = ((address, client.find(address)) for address in addresses)
    return [
        replace(address, uid=item["metadata"]["uid"])
        for address, item in found
        if item and carries_run(item, run)
    ]


def remove(client: Client, run: str, content: Content, timeout: float) -> list[str]:
    """Clusters go first, while the identities and templates that free their machines exist."""
    newest_first = removable(content, run)
    for kept in (each for each in content.created if each not in newest_first):
        say(f"Leaving namespace {kept.name}, because the run did not invent its name")
    clusters = [each for each in newest_first if is_cluster(each)]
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


def is_cluster(address: Address) -> bool:
    return (
        address.plural == CapiCluster.plural and address.api_version in CapiCluster.api_versions()
    )


def _other_users(client: Client, run: str, content: Content) -> list[str]:
    """Clusters that somebody else put in the run's namespaces or on its classes."""
    version = next((each.api_version for each in content.created if is_cluster(each)), None)
    if version is None:
        return []
    shared = [
        each for each in removable(content, run) if each.plural in ("namespaces", "clusterclasses")
    ]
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
