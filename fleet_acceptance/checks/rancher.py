"""Whether Turtles has brought a cluster into Rancher."""

from collections.abc import Iterator, Mapping, Sequence

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks.agent import CLOCK_ALLOWANCE
from fleet_acceptance.checks.findings import (
    Check,
    Concerned,
    Finding,
    Findings,
    count,
    needs_detail,
    to_explain,
)
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import selectors
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import CAAPF, RANCHER, TURTLES
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import IMPORT_LABEL, RancherCluster, is_true

_AGENT = "cattle-cluster-agent"
_WATCH_LABEL = "cluster.x-k8s.io/watch-filter"
_FINISHED = ("AgentDeployed", "Connected", "Ready")
_COLUMNS = ("removed from Rancher", "its import label", "its namespace's import label", "listed")
_LISTED = {"once": True, "never": False}


def listed_as_marked(cluster: Cluster) -> Findings:
    return _listed(cluster, cluster.installation.turtles_should_import(cluster.capi))


def listed_by(table: Sequence[Mapping[str, str]]) -> Check:
    """The first row that fits the cluster decides."""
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
        if not (pending := [name for name in _FINISHED if not record.is_true(name)]):
            cluster.seen[:] = [f"{record.name} is {', '.join(_FINISHED)}"]
            continue
        state, controller = f"Rancher is not connected to {cluster.key}:", RANCHER
        if record.is_true("Connected"):
            state = f"Rancher is connected to {cluster.key}, but"
        inside = to_explain(cluster, lambda: _agents_with_pods(cluster))
        because = ""
        if not record.is_true("AgentDeployed"):
            state, controller = (
                f"The import of {cluster.key} into Rancher has not finished:",
                TURTLES,
            )
            because = _from_before(record, inside)
        text = f"{state} its cluster {record.name} is not {', '.join(pending)}."
        since = record.changed_at(pending[0])
        if not record.condition(pending[0]):
            since = record.changed_at("AgentDeployed") or record.created
        yield Finding(
            Link.CONNECTED, "Rancher's agent", text, (record,), inside, controller, since, because
        )


def agent_runs(cluster: Cluster) -> Findings:
    agents = _agents(cluster)
    if ready := [each for each in agents if cluster.working(each)]:
        cluster.saw(f"{ready[0]} has {ready[0].ready} of {ready[0].wanted} pods ready")
        return
    seen = f"{agents[0]} {agents[0].why_idle}" if agents else f"{_AGENT} is not there"
    text = f"Rancher's agent is not running on {cluster.key}: its Deployment {seen}."
    inside = tuple(agents) or (Deployment,)
    yield Finding(Link.CONNECTED, "Rancher's agent", text, (), inside, RANCHER)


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
        value = capi.labels.get(IMPORT_LABEL, home.get(IMPORT_LABEL))
        takes = "handles no clusters"
        if "cluster" in config.spec:
            takes = (
                f"selects clusters with {selectors.describe(config.cluster.get('selector', {}))} "
                "and namespaces with "
                f"{selectors.describe(config.cluster.get('namespaceSelector', {}))}"
            )
        yield Finding(
            Link.IN_FLEET,
            "its registration",
            f"Nobody registers {capi} in Fleet. Turtles imports it for {IMPORT_LABEL}={value} and "
            f"leaves Fleet to CAAPF, whose FleetAddonConfig {takes}.",
            (capi, config),
            controller=CAAPF,
        )


def _agents(cluster: Cluster) -> list[Deployment]:
    return [e for e in cluster.workload.find(Deployment, "name", _AGENT) if not e.deleting]


def _agents_with_pods(cluster: Cluster) -> Iterator[Concerned]:
    """One that cannot connect is Ready, and says why in its log."""
    for agent in _agents(cluster):
        yield agent
        yield from cluster.pods_of(agent)


def _outside_the_filter(cluster: Cluster) -> str:
    turtles = cluster.installation.turtles
    wanted = turtles.flag("watch-filter") if turtles else ""
    if wanted in ("", cluster.capi.labels.get(_WATCH_LABEL)):
        return ""
    return f" Turtles runs with --watch-filter={wanted}, and it lacks {_WATCH_LABEL}={wanted}."


def _from_before(record: RancherCluster, inside: tuple[Concerned, ...]) -> str:
    for agent in (each for each in inside if isinstance(each, Deployment)):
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
    names = ", ".join(each.name for each in records)
    if len(records) == wanted:
        cluster.saw(f"listed {count(len(records), 'time')}{f', as {names}' * wanted}")
        return
    if not wanted:
        why = "was removed from" if capi.removed_from_rancher else "is not marked for"
        text = f"{capi} {why} Rancher, yet Rancher lists it as {names}."
        text += " The annotation `imported` marks its removal." * capi.removed_from_rancher
    elif records:
        text = f"Rancher lists {capi} {len(records)} times, expected once: {names}."
    elif capi.available:
        text = f"{capi} is marked for import, but Rancher does not list it."
        text += _outside_the_filter(cluster)
    else:
        raise Unseen(f"Turtles waits for the control plane of {capi}, which is not available.")
    about = (*records, capi) if records else (RancherCluster, capi)
    yield Finding(Link.IN_RANCHER, "its listing", text, about, controller=TURTLES)
