"""Whether Turtles has brought a cluster into Rancher."""

from collections.abc import Iterator, Mapping, Sequence

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks import control_plane
from fleet_acceptance.checks.agent import CLOCK_ALLOWANCE
from fleet_acceptance.checks.findings import (
    Check,
    Concerned,
    Finding,
    Findings,
    needs_detail,
    to_explain,
)
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import controller_parts, selectors
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import CAAPF, RANCHER, TURTLES
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.fleet import AgentConfig
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import IMPORT_LABEL, RancherCluster, is_true

_AGENT = "cattle-cluster-agent"
_SUBJECT = "Rancher's agent"
_WATCH_LABEL = "cluster.x-k8s.io/watch-filter"
_FINISHED = ("AgentDeployed", "Connected", "Ready")
_COLUMNS = ("removed from Rancher", "its import label", "its namespace's import label", "listed")
_LISTED = {"once": True, "never": False}


def listed_as_marked(cluster: Cluster) -> Findings:
    return _listed(cluster, cluster.installation.turtles_should_import(cluster.capi))


def listed_by(table: Sequence[Mapping[str, str]]) -> Check:
    """Returns a check that applies the first row of the table that fits the cluster."""
    if not table or any(tuple(row) != _COLUMNS or row["listed"] not in _LISTED for row in table):
        raise CannotJudge(
            f"The table needs the columns {', '.join(_COLUMNS)}; the last says once or never."
        )

    def check(cluster: Cluster) -> Findings:
        capi = cluster.capi
        marks = (
            "yes" if capi.removed_from_rancher else "no",
            _mark(capi.labels),
            _mark(cluster.installation.labels_of(capi.namespace)),
        )
        for row in table:
            if all(row[name] in ("any", mark) for name, mark in zip(_COLUMNS, marks, strict=False)):
                return _listed(cluster, _LISTED[row["listed"]])
        raise Unseen(f"No row of the table fits {capi}: {', '.join(marks)}.", lasting=True)

    return check


def connected(cluster: Cluster) -> Findings:
    """Turtles makes Rancher's record first, and only then installs Rancher's agent."""
    needs_detail(cluster, "the state of Rancher's clusters")
    yield from listed_as_marked(cluster)
    for record in cluster.rancher_clusters:
        if pending := [name for name in _FINISHED if not record.is_true(name)]:
            yield _not_connected(cluster, record, pending)
        else:
            cluster.seen[:] = [f"{record.name} is {', '.join(_FINISHED)}"]


def agent_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "the state of Rancher's clusters")
    agents = _agents(cluster)
    if working := [agent for agent in agents if cluster.working(agent)]:
        cluster.saw(f"{working[0]} has {working[0].ready} of {working[0].wanted} pods ready")
        return
    state = f"{agents[0]} {agents[0].why_idle}" if agents else f"{_AGENT} is not there"
    text = f"Rancher's agent is not running on {cluster.key}: its Deployment {state}."
    since = controller_parts.down_since(agents[0]) if agents else None
    inside = tuple(agents) or (Deployment,)
    yield Finding(Link.CONNECTED, _SUBJECT, text, inside=inside, controller=RANCHER, since=since)


def somebody_registers_it(cluster: Cluster) -> Findings:
    """Turtles and CAAPF each read the marks in their own way, and Turtles tells Rancher to wait."""
    capi, installation = cluster.capi, cluster.installation
    config = installation.config
    if config.opts_out(capi.labels):
        cluster.saw("it has opted out of Fleet")
    elif installation.is_marked(capi, cluster.mode) or cluster.registrations:
        cluster.saw(f"{cluster.registrar} is to register it")
    else:
        home = installation.labels_of(capi.namespace)
        mark = f"{IMPORT_LABEL}={capi.labels.get(IMPORT_LABEL, home.get(IMPORT_LABEL))}"
        yield Finding(
            Link.IN_FLEET,
            "its registration",
            f"Nobody registers {capi} in Fleet: Turtles leaves that to CAAPF, which skips it.",
            (capi, config),
            controller=CAAPF,
            because=f"Turtles imports it for {mark}, but the FleetAddonConfig {_takes(config)}.",
        )


def _takes(config: AddonConfig) -> str:
    if "cluster" not in config.spec:
        return "handles no clusters"
    clusters = selectors.describe(config.cluster.get("selector", {}))
    namespaces = selectors.describe(config.cluster.get("namespaceSelector", {}))
    return f"selects clusters with {clusters} and namespaces with {namespaces}"


def _not_connected(cluster: Cluster, record: RancherCluster, pending: list[str]) -> Finding:
    inside = to_explain(cluster, lambda: _agents_with_pods(cluster))
    state, controller, because = f"Rancher is not connected to {cluster.key}:", RANCHER, ""
    if not record.is_true("AgentDeployed"):
        state = f"The import of {cluster.key} into Rancher has not finished:"
        controller = TURTLES
        because = _serves_another_record(cluster) or _agent_is_from_before(record, inside)
    elif record.is_true("Connected"):
        state = f"Rancher is connected to {cluster.key}, but"
    text = f"{state} Rancher's record {record.name} is not {' and not '.join(pending)}."
    since = record.changed_at(pending[0])
    if not record.condition(pending[0]):
        since = record.changed_at("AgentDeployed") or record.created
    return Finding(Link.CONNECTED, _SUBJECT, text, (record,), inside, controller, since, because)


def _agents(cluster: Cluster) -> list[Deployment]:
    found = cluster.workload.find(Deployment, "name", _AGENT)
    return [agent for agent in found if not agent.deleting]


def _agents_with_pods(cluster: Cluster) -> Iterator[Concerned]:
    """Includes Ready pods, since an agent that cannot connect says why only in its log."""
    for agent in _agents(cluster):
        yield agent
        yield from cluster.pods_of(agent)


def _outside_the_filter(cluster: Cluster) -> str:
    turtles = cluster.installation.turtles
    wanted = turtles.flag("watch-filter") if turtles else ""
    if wanted in ("", cluster.capi.labels.get(_WATCH_LABEL)):
        return ""
    return f"Turtles runs with --watch-filter={wanted}, and it lacks {_WATCH_LABEL}={wanted}."


def _serves_another_record(cluster: Cluster) -> str:
    """Rancher cannot tell that a cluster which was imported by hand is the same one."""

    def others() -> Iterator[Concerned]:
        for config in cluster.workload.all(AgentConfig):
            for served in cluster.served_from(config.namespace):
                is_an_import = served.registrar == RANCHER and served.name != "local"
                if is_an_import and served not in cluster.registrations:
                    yield served

    for other in to_explain(cluster, others):
        return f"It is in Rancher already: its Fleet agent serves the Fleet cluster {other}."
    return ""


def _agent_is_from_before(record: RancherCluster, inside: tuple[Concerned, ...]) -> str:
    for agent in (item for item in inside if isinstance(item, Deployment)):
        if agent.created and agent.created < (record.created or 0) - CLOCK_ALLOWANCE:
            return (
                f"Deployment {agent} is from {clock.stamp(agent.created)}, before this import, "
                "and Turtles does not replace an agent that it finds."
            )
    return ""


def _mark(labels: Mapping[str, str]) -> str:
    return str(is_true(labels[IMPORT_LABEL])).lower() if IMPORT_LABEL in labels else "none"


def _listed(cluster: Cluster, wanted: bool) -> Findings:
    capi, records = cluster.capi, cluster.rancher_clusters
    names = ", ".join(record.name for record in records)
    if len(records) == wanted:
        cluster.saw(f"listed once, as {names}" if wanted else "not listed")
        return
    because, since = "", None
    if not wanted and capi.removed_from_rancher:
        text = f"{capi} was removed from Rancher, yet Rancher lists it as {names}."
        because = "It has the annotation `imported`, which marks its removal."
    elif not wanted:
        text = f"{capi} is not marked for Rancher, yet Rancher lists it as {names}."
    elif records:
        text = f"Rancher lists {capi} {len(records)} times, expected once: {names}."
        since = max(record.created or 0 for record in records) or None
    elif capi.available:
        text = f"{capi} is marked for import, but Rancher does not list it."
        because = _outside_the_filter(cluster)
    else:
        raise control_plane.not_up(cluster)
    about = (*records, capi) if records else (RancherCluster, capi)
    yield Finding(Link.IN_RANCHER, "its listing", text, about, (), TURTLES, since, because)
