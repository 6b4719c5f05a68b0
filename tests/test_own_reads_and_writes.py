"""What a user's step can read, and that the official client cannot write past the guard."""

import shutil
from functools import partial

import pytest
from kubernetes import client as official
from kubernetes import dynamic, stream, watch
from support import CAPI, FLEET, Admin, Audit

from fleet_acceptance import model
from fleet_acceptance.kube import client, kubeconfig, snapshot
from fleet_acceptance.kube.api_client import api_client
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.client import Client, WriteRefused
from fleet_acceptance.kube.live import LiveMirror
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.stream import StreamPool


def connected(sandbox):
    return Client(partial(kubeconfig.load, str(sandbox.kubeconfig)))


def archived(folder):
    return ArchiveSource(folder, model.MANAGEMENT_KINDS, model.WORKLOAD_KINDS)


def test_a_guard_belongs_to_one_client(healthy):
    reader = connected(healthy)
    writer = reader.guarded(lambda *_: None)
    assert writer.connection() is reader.connection()
    assert reader.guard is client.refuse_writes


def test_any_kind_is_read_whole_and_in_pages(healthy, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 2)
    mirror = LiveMirror(connected(healthy), [], "it", StreamPool(0))
    spaces = mirror.fetch("v1", "Namespace")
    monkeypatch.undo()
    names = sorted(each["metadata"]["name"] for each in spaces)
    assert len(names) > 2 and names == Admin(healthy.kubeconfig).names("v1", "namespaces")
    assert {(each["apiVersion"], each["kind"]) for each in spaces} == {("v1", "Namespace")}
    assert mirror.fetch("v1", "ReplicationController") == []
    for absent in (("v1", "Nod"), ("example.com/v1", "Node")):
        with pytest.raises(Unseen, match="does not serve"):
            mirror.fetch(*absent)


def test_an_archive_never_passes_off_what_it_lacks_as_none(archive, tmp_path):
    source = archived(archive)
    assert source.management.fetch(FLEET, "Cluster")[0]["kind"] == "Cluster"
    snapshot.write(source, tmp_path / "snapshot", {})
    ours = archived(tmp_path / "snapshot")
    assert len(ours.management.fetch(FLEET, "Cluster")) == len(
        source.management.fetch(FLEET, "Cluster")
    )
    for folder in archive.glob("**/fleet.cattle.io-v1alpha1/cluster"):
        shutil.rmtree(folder)
    for mirror, *kind in (
        (source.management, "example.com/v1", "Thing"),
        (source.management, "v1", "*"),
        (source.management, "fleet.cattle.io/v9", "Cluster"),
        (source.workload("no/such"), "v1", "Node"),
        (archived(archive).management, FLEET, "Cluster"),
        (ours.management, "batch/v1", "CronJob"),
        (ours.management, "cluster.x-k8s.io/v1beta1", "Cluster"),
    ):
        with pytest.raises(Unseen, match="Cannot read"):
            mirror.fetch(*kind)


def test_the_official_client_reads_but_cannot_write(healthy, tmp_path):
    api, audit = api_client(connected(healthy)), Audit(healthy)
    core, custom = official.CoreV1Api(api), official.CustomObjectsApi(api)
    spaces = dynamic.DynamicClient(api, cache_file=str(tmp_path / "cache")).resources.get(
        prefix="api", api_version="v1", kind="Namespace"
    )
    cluster = (*CAPI.split("/"), "default", "clusters", "cluster1")
    assert core.read_namespace("default").metadata.uid == spaces.get("default").metadata.uid
    assert custom.get_namespaced_custom_object(*cluster)["kind"] == "Cluster"
    assert next(watch.Watch().stream(core.list_namespace, timeout_seconds=1))["type"] == "ADDED"
    new = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "new"}}
    for write in (
        lambda: core.create_namespace(new),
        lambda: core.replace_namespace_finalize("default", core.read_namespace("default")),
        lambda: core.delete_collection_namespaced_secret("default"),
        lambda: core.connect_get_namespaced_service_proxy("absent", "default"),
        lambda: custom.patch_namespaced_custom_object_status(*cluster, {"status": {}}),
        lambda: custom.delete_namespaced_custom_object(*cluster),
        lambda: spaces.server_side_apply(body=new, field_manager="test"),
        lambda: stream.stream(core.connect_get_namespaced_pod_exec, "absent", "default"),
        lambda: stream.portforward(core.connect_get_namespaced_pod_portforward, "a", "default"),
    ):
        with pytest.raises(WriteRefused):
            write()
    assert audit.events() and not audit.writes()
    assert not any(e.get("objectRef", {}).get("name") == "absent" for e in audit.events())


def test_the_guard_is_told_what_each_write_does(healthy):
    asked = []
    core = official.CoreV1Api(api_client(connected(healthy).guarded(lambda *a: asked.append(a))))
    made = core.create_namespaced_config_map("default", {"metadata": {"name": "mine"}})
    core.replace_namespaced_config_map("mine", "default", made)
    core.patch_namespaced_config_map("mine", "default", {"data": {"a": "1"}})
    patch = [{"op": "add", "path": "/data/b", "value": "2"}]
    assert core.patch_namespaced_config_map("mine", "default", patch).data == {"a": "1", "b": "2"}
    core.delete_namespaced_config_map("mine", "default")
    assert [(verb, address.uid) for verb, address, _ in asked] == [
        ("create", ""),
        *((verb, made.metadata.uid) for verb in [*("patch", client.RESHAPE) * 3, "delete"]),
    ]
    rehearsed = asked[-2][2]
    assert (rehearsed.before["data"], rehearsed.after["data"]) == ({"a": "1"}, {"a": "1", "b": "2"})
    assert {str(address) for _, address, _ in asked} == {"configmaps default/mine"}
    assert asked[0][2]["kind"] == "ConfigMap"
    assert asked[0][2]["metadata"]["namespace"] == "default"


def test_a_write_cannot_hit_a_namesake_of_what_the_guard_saw(healthy):
    admin, address = Admin(healthy.kubeconfig), ("v1", "configmaps", "default", "swapped")
    item = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "swapped", "namespace": "default"},
    }

    def swap(*_):
        admin.delete(*address)
        admin.apply("configmaps", item)

    admin.apply("configmaps", item)
    core = official.CoreV1Api(api_client(connected(healthy).guarded(swap)))
    with pytest.raises(official.ApiException, match="Conflict"):
        core.delete_namespaced_config_map("swapped", "default")
    admin.delete(*address)
