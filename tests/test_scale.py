"""What makes a large installation cheap to read changes no result."""

import json
import shutil
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from proxy import Proxy
from support import COMMAND, FLEET, Audit, eventually

from benchmarks import installation, server
from fleet_acceptance import model
from fleet_acceptance.cli import snapshot as snapshot_command
from fleet_acceptance.kube import clock, kubeconfig, snapshot
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.client import Client
from fleet_acceptance.kube.live import LiveMirror
from fleet_acceptance.kube.mirror import Reading, View
from fleet_acceptance.kube.projection import project, project_json
from fleet_acceptance.kube.stream import StreamPool
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.fleet import Bundle, ClusterGroup

GROUP = {"apiVersion": FLEET, "kind": "ClusterGroup"}
BRIEF = GROUP | {"metadata": {"name": "brief", "namespace": "default"}}
OWN_FEATURE = """Feature: Own
  Scenario: Ready
    Given a cluster labelled "cni=calico"
    Then its own pods are ready
    And it stays that way
"""
OWN_STEP = """from behave import then
from fleet_acceptance import check

@then("its own pods are ready")
@check
def ready(cluster):
    for pod in cluster.workload.list("v1", "Pod"):
        assert pod["spec"]["nodeName"].startswith(f"{cluster.short_name}-")
        assert all(each["status"] == "True" for each in pod["status"]["conditions"])
"""


@pytest.fixture
def mirror_of():
    pools = []

    def opened(config, kinds, threads):
        pools.append(StreamPool(threads))
        mirror = LiveMirror(Client(partial(kubeconfig.load, str(config))), kinds, "it", pools[-1])
        eventually(lambda: all(feed.first_read for feed in mirror.feeds.values()))
        return mirror

    yield opened
    for pool in pools:
        pool.close()


def bring_up_to_now(feed):
    asked = clock.now()
    feed.hurry(asked)
    eventually(lambda: feed.until >= asked)


def test_a_turn_brings_what_came_and_went_since_the_last(stage, mirror_of):
    sandbox = stage()
    mirror = mirror_of(sandbox.kubeconfig, [ClusterGroup, Namespace], threads=1)
    feed = mirror.feeds[ClusterGroup]
    since, until = feed.since, feed.until
    sandbox.admin.apply("clustergroups", BRIEF)
    sandbox.admin.delete(FLEET, "clustergroups", "default", "brief")
    resting = clock.now()
    assert feed.until == until
    bring_up_to_now(feed)
    changes = feed.changes(("key", "default/brief"), 0)
    assert changes[0].old is None and changes[-1].new is None
    assert feed.since == since
    assert View(mirror, Reading(resting)).as_of(ClusterGroup) == until


def test_a_turn_that_comes_too_late_is_a_gap(healthy, mirror_of, tmp_path):
    proxy = Proxy(healthy.kubeconfig, tmp_path / "proxied")
    proxy.fault = lambda request: request.is_watch and request.gone()
    feed = mirror_of(proxy.kubeconfig, [ClusterGroup, Namespace], threads=1).feeds[ClusterGroup]
    before = clock.now()
    bring_up_to_now(feed)
    proxy.shutdown()
    assert feed.since > before and "410" in feed.last_gap


def test_large_bundles_come_compressed_and_in_small_pages(stage, mirror_of, monkeypatch):
    sandbox, encodings, exchange = stage(), [], Client.exchange
    names = {f"large-{number}" for number in range(Bundle.page_size + 1)}
    spec = {"resources": [{"name": "notes.txt", "content": "some words " * 1000}]}
    for name in names:
        metadata = {"name": name, "namespace": "kube-public"}
        sandbox.admin.apply(
            "bundles", GROUP | {"kind": "Bundle", "metadata": metadata, "spec": spec}
        )

    def noted(*arguments, **options):
        response = exchange(*arguments, **options)
        encodings.append(response.headers.get("Content-Encoding"))
        return response

    monkeypatch.setattr(Client, "exchange", noted)
    audit = Audit(sandbox)
    mirror = mirror_of(sandbox.kubeconfig, [Bundle], threads=1)
    found = View(mirror, Reading(clock.now())).within(Bundle, "kube-public")
    assert {each.name for each in found} == names
    assert "gzip" in encodings
    eventually(lambda: any("continue=" in each["requestURI"] for each in audit.events()))


def test_a_snapshot_of_few_files_holds_the_same(healthy, run, tmp_path, monkeypatch):
    def taken(name):
        options = {"out": tmp_path / name, "kubeconfig": str(healthy.kubeconfig)}
        assert snapshot_command.main(options) == 0
        return tmp_path / name

    def pods(folder):
        source = ArchiveSource(folder, model.MANAGEMENT_KINDS, model.WORKLOAD_KINDS)
        found = source.workload("default/cluster1").fetch("v1", "Pod")
        return {pod["metadata"]["uid"]: pod["status"]["phase"] for pod in found}

    spread = taken("spread")
    monkeypatch.setattr(snapshot, "MAX_OBJECT_FILES", 0)
    listed = taken("listed")
    assert not list(listed.glob("**/pod/*.yaml"))
    assert pods(listed) == pods(spread) != {}
    outcome = run("--archive", listed)
    assert outcome.code == 0, outcome
    assert outcome.statuses() == run("--archive", spread).statuses()
    assert run("--archive", shutil.make_archive(listed, "gztar", listed)).code == 0

    lines = listed / "workloads/default/cluster1/objects.jsonl"
    whole = lines.read_text()
    lines.write_text("".join(e for e in whole.splitlines(True) if "coredns-" not in e))
    assert "does not hold them all" in run("--archive", listed).output
    lines.write_text(whole[:-20])
    outcome = run("--archive", listed)
    assert outcome.code == 2 and "objects.jsonl, line" in outcome.output, outcome


def test_a_replay_quotes_the_same_events(stage, run):
    sandbox = stage("double-registration")
    cluster = sandbox.admin.get(FLEET, "clusters", "default", "cluster1")["metadata"]
    event = {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": "seen-once", "namespace": "default"},
        "involvedObject": {"kind": "Cluster"} | {k: cluster[k] for k in ("name", "namespace")},
        "type": "Warning",
        "reason": "Contested",
        "message": "two owners want this cluster",
    }
    sandbox.admin.apply("events", event)
    selection = ("--tags", "@turtles-622 and not @workload")
    live = run("--kubeconfig", sandbox.kubeconfig, *selection, "--timeout", "1s", "--hold", "0s")
    sandbox.admin.delete("v1", "events", "default", "seen-once")
    replay = run("--archive", live.folder / "evidence", *selection)
    for outcome in (live, replay):
        assert event["message"] in outcome.rows(status="failed")[0]["message"], outcome


def test_more_clusters_than_open_files_allow_pass_and_replay(run):
    size = installation.Size(clusters=24)
    limited = ["bash", "-c", 'ulimit -n 200 && exec "$@"', "-", *COMMAND]
    with server.running(size, delay=0) as config:
        live = run("--kubeconfig", config, "--hold", "1s", command=limited)
    assert live.code == 0, live
    assert len(live.rows("keep restarting", status="passed")) == size.clusters
    assert run("--archive", live.folder / "evidence").statuses() == live.statuses()


def test_a_step_of_ones_own_gets_each_clusters_own_objects(run, tmp_path):
    (tmp_path / "own/steps").mkdir(parents=True)
    (tmp_path / "own/steps/own.py").write_text(OWN_STEP)
    (tmp_path / "own/own.feature").write_text(OWN_FEATURE)
    with server.running(installation.Size(20, broken=3), 0) as config:
        outcome = run(tmp_path / "own", "--kubeconfig", config, "--hold", "1s", "--timeout", "2s")
    failed = {row["cluster"] for row in outcome.rows(status="failed")}
    assert failed == {f"default/cluster{number}" for number in (1, 2, 3)}, outcome
    assert len(outcome.rows(status="passed")) == 17


NAMES = st.sampled_from(["a", "b", "f:c"])
SHAPES = st.recursive(st.sampled_from([True, repr]), lambda inner: st.dictionaries(NAMES, inner))


def objects_for(shape):
    if not isinstance(shape, dict):
        return st.integers(0, 9) | st.text(max_size=3) | st.lists(st.booleans(), max_size=2)
    parts = {key: st.none() | fields_for(inner) for key, inner in shape.items()}
    return st.fixed_dictionaries({}, optional=parts | {"other": st.just({"a": [None]})})


def fields_for(shape):
    one = objects_for(shape)
    return one | st.lists(one, max_size=2) if isinstance(shape, dict) else one


def kept(value, shape):
    if not isinstance(shape, dict):
        return value if shape is True else shape(value)
    if isinstance(value, list):
        return [kept(each, shape) for each in value]
    return {key: kept(value[key], shape[key]) for key in shape if value.get(key) is not None}


@given(st.dictionaries(NAMES, SHAPES), st.data())
def test_decoding_keeps_what_the_shape_names_and_no_more(shape, data):
    value = data.draw(objects_for(shape))
    assert project_json(json.dumps(value).encode(), shape) == kept(value, shape)
    assert project(value, shape) == kept(value, shape)
