"""Edits a recording of real controllers, and writes it as an archive for `run --archive`.

    write(folder, workload.remove("Deployment", "kube-system/coredns"))

Each recording has one healthy cluster, default/cluster1. With `caapf`, CAAPF registers it and Fleet
delivers Calico. With `rancher`, Rancher registers it and it has kindnet from a ClusterResourceSet.

Edits work on plain objects. A kind is a name, with its group where two kinds share the name. A name
is "namespace/name" or "name", and may have wildcards. An edit that matches nothing is an error.
"""

import functools
import json
import re
import uuid
from datetime import datetime, timedelta
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from fleet_sandbox.api import merged

RECORDINGS = Path(__file__).parent / "data/installations"
CAPI_CLUSTER = "Cluster.cluster.x-k8s.io"
FLEET_CLUSTER = "Cluster.fleet.cattle.io"
RANCHER_CLUSTER = "Cluster.management.cattle.io"
_UID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Installation:
    """`objects` has a list for each archive. `files` has the rest, such as logs, by path."""

    def __init__(self, objects, files):
        self.objects, self.files = objects, files
        self.now = datetime.fromisoformat(files["management/collected.timestamp"].strip('"\n'))

    def text(self, value):
        """Returns the value as JSON, with each `ago` turned into a time."""
        return json.dumps(value, default=self.time, separators=(",", ":"))

    def time(self, age):
        return f"{self.now - age:%Y-%m-%dT%H:%M:%SZ}"


class Archive:
    """Makes the edits for one cluster. An edit is a function that changes an `Installation`."""

    def __init__(self, folder):
        self.folder = folder

    def find(self, installation, kind, name="*"):
        found = [
            item
            for item in installation.objects[self.folder]
            if kind in (item["kind"], f"{item['kind']}.{item['apiVersion'].partition('/')[0]}")
            and fnmatchcase(key_of(item), name)
        ]
        assert found, f"{self.folder} has no {kind} {name}"
        return found

    def patch(self, kind, name, *changes):
        """Each change is a JSON merge patch, or a function that makes one from the object."""

        def edit(installation):
            items = installation.objects[self.folder]
            for item in self.find(installation, kind, name):
                items[items.index(item)] = _changed(item, changes)

        return edit

    def remove(self, kind, name="*"):
        def edit(installation):
            for item in self.find(installation, kind, name):
                installation.objects[self.folder].remove(item)

        return edit

    def copy(self, kind, name, new_name, *changes):
        """Adds a copy of the one object that matches, with a new name and uid."""

        def edit(installation):
            (item,) = self.find(installation, kind, name)
            self.add(item["apiVersion"], item["kind"], new_name, item, *changes)(installation)

        return edit

    def add(self, api_version, kind, name, *changes):
        namespace, _, own_name = name.rpartition("/")
        uid = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{self.folder} {api_version} {kind} {name}"))
        blank = {"apiVersion": api_version, "kind": kind} | metadata(creationTimestamp=ago(40))
        identity = metadata(name=own_name, namespace=namespace or None, uid=uid)

        def edit(installation):
            installation.objects[self.folder].append(_changed(blank, (*changes, identity)))

        return edit

    def log(self, pod_name, *lines):
        """Appends lines to the log of the first container of each pod that matches."""

        def edit(installation):
            for pod in self.find(installation, "Pod", pod_name):
                container = pod["spec"]["containers"][0]["name"]
                path = f"{self.folder}/{_place(pod)}/{container}/current.log"
                added = "".join(f"{installation.time(ago(1))} {line}\n" for line in lines)
                installation.files[path] = installation.files.get(path, "") + added

        return edit

    def event(self, kind, name, reason, message):
        """Adds a recent warning about each object that matches."""

        def edit(installation):
            for item in self.find(installation, kind, name):
                about = {key: item["metadata"].get(key) for key in ("name", "namespace", "uid")}
                warning = {
                    "type": "Warning",
                    "reason": reason,
                    "message": message,
                    "lastTimestamp": ago(1),
                    "involvedObject": about | {key: item[key] for key in ("apiVersion", "kind")},
                }
                event_name = f"{about['namespace'] or 'default'}/{about['name']}.{reason.lower()}"
                self.add("v1", "Event", event_name, warning)(installation)

        return edit


management = Archive("management")
workload = Archive("workloads/default/cluster1")


def together(*edits):
    """Returns one edit that makes all of these, in order."""

    def edit(installation):
        for part in edits:
            part(installation)

    return edit


def replace_text(old, new):
    """Replaces a piece of text in every object, as JSON without spaces, and in every other file."""

    def edit(installation):
        text = installation.text(installation.objects)
        assert old in text, f"no object holds {old}"
        installation.objects = json.loads(text.replace(old, new))
        installation.files = {
            path: content.replace(old, new) for path, content in installation.files.items()
        }

    return edit


def time_passes(seconds):
    """The archives are collected so much later. Meanwhile only the leases were renewed."""

    def edit(installation):
        installation.now += timedelta(seconds=seconds)
        for folder in installation.objects:
            installation.files[f"{folder}/collected.timestamp"] = installation.text(ago(0))
            Archive(folder).patch("Lease", "*", spec(renewTime=ago(1)))(installation)

    return edit


def second_cluster(name):
    """Adds default/NAME to the `caapf` recording: a healthy copy of cluster1 and all that it has.

    Its Rancher cluster is c-NAME, and its objects are in `Archive("workloads/default/NAME")`.
    """

    def edit(installation):
        own = [
            item
            for item in installation.objects[management.folder]
            if re.search("cluster1|c-jhsbv|request-", key_of(item))
        ]
        uids = {item["metadata"]["uid"] for item in own}
        (registration,) = management.find(installation, FLEET_CLUSTER, "default/cluster1")

        def renamed(text):
            text = text.replace("cluster1", name).replace("c-jhsbv", f"c-{name}")
            text = text.replace("request-", f"request-{name}-")
            text = text.replace(registration["spec"]["clientID"], f"client-{name}")
            return _UID.sub(lambda uid: new_uid(uid[0]) if uid[0] in uids else uid[0], text)

        def new_uid(uid):
            return str(uuid.uuid5(uuid.UUID(uid), name))

        inside = installation.objects[workload.folder]
        uids |= {item["metadata"]["uid"] for item in inside}
        installation.objects[management.folder] += json.loads(renamed(installation.text(own)))
        installation.objects[renamed(workload.folder)] = json.loads(
            renamed(installation.text(inside))
        )
        for path, content in list(installation.files.items()):
            if path.startswith(workload.folder):
                installation.files[renamed(path)] = renamed(content)
        (group,) = management.find(installation, "ClusterGroup", "default/standard.classes")
        owners = group["metadata"]["ownerReferences"]
        owners.append(json.loads(renamed(json.dumps(owners[0]))))
        group["status"]["clusterCount"] += 1

    return edit


def metadata(**fields):
    return {"metadata": fields}


def labels(values):
    return metadata(labels=values)


def annotations(values):
    return metadata(annotations=values)


def spec(**fields):
    return {"spec": fields}


def status(**fields):
    return {"status": fields}


def condition(name, state, message=""):
    """Returns a change that sets one condition, and keeps the others."""
    new = {"type": name, "status": state, "message": message, "lastTransitionTime": ago(5)}

    def change(item):
        old = item.get("status", {}).get("conditions", [])
        return status(conditions=[*(other for other in old if other["type"] != name), new])

    return change


def ago(seconds):
    """Stands for the time so long before the recording ended. It ran for one to three minutes."""
    return timedelta(seconds=seconds)


def key_of(item):
    return "/".join(filter(None, (item["metadata"].get("namespace"), item["metadata"]["name"])))


def edited(*edits, base="caapf"):
    objects, files = _read(base)
    installation = Installation(json.loads(objects), dict(files))
    together(*edits)(installation)
    return installation


def write(folder, *edits, base="caapf"):
    """Writes the edited recording in crust-gather's layout, and returns the folder."""
    installation = edited(*edits, base=base)
    files = installation.files | {
        f"{archive}/{_place(item)}.yaml": installation.text(item)
        for archive, items in installation.objects.items()
        for item in items
    }
    for parent in {Path(folder, path).parent for path in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        Path(folder, path).write_text(content)
    return folder


def _changed(item, changes):
    for change in changes:
        item = merged(item, change(item) if callable(change) else change)
    return item


def _place(item):
    namespace = item["metadata"].get("namespace")
    scope = f"namespaces/{namespace}" if namespace else "cluster"
    kind = f"{item['apiVersion'].replace('/', '-')}/{item['kind']}".lower()
    return f"{scope}/{kind}/{item['metadata']['name']}"


@functools.cache
def _read(base):
    """Returns the objects as JSON, so that no edit can change them for the next test."""
    objects, files = {management.folder: [], workload.folder: []}, {}
    for path in sorted((RECORDINGS / base).rglob("*.*")):
        name = path.relative_to(RECORDINGS / base).as_posix()
        if path.suffix == ".yaml" and path.name != "version.yaml":
            (archive,) = filter(name.startswith, objects)
            objects[archive].append(yaml.load(path.read_text(), yaml.CSafeLoader))
        elif path.is_file():
            files[name] = path.read_text()
    return json.dumps(objects), files
