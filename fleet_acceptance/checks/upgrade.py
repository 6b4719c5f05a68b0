"""Whether a cluster still has what it had in the baseline."""

from fleet_acceptance.checks import registration
from fleet_acceptance.checks.findings import Finding, Findings, count, only_if
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import cni, targeting
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import TURTLES
from fleet_acceptance.model.core import DaemonSet
from fleet_acceptance.model.fleet import Bundle, BundleDeployment, FleetCluster, HelmOp
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import RancherCluster


def was_in_rancher(cluster: Cluster) -> list[Finding]:
    records = _lasting(cluster.in_baseline.rancher_clusters)
    return only_if(records, "Rancher did not list it in the baseline.")


def was_in_fleet(cluster: Cluster) -> list[Finding]:
    return only_if(
        cluster.in_baseline.expected_registration, "Fleet did not know it in the baseline."
    )


def had_a_cni(cluster: Cluster) -> list[Finding]:
    then = cluster.in_baseline
    if not then.installation.is_marked(then.capi, then.mode):
        raise NotApplicable("It was not marked for import in the baseline.")
    return only_if(cni.giving_a_network(then), "The baseline shows no network plugin.")


def still_exists(cluster: Cluster) -> Findings:
    now, then = cluster.management.get(CapiCluster, cluster.key), cluster.in_baseline.capi
    if now is None or now.deleting:
        state = "is being deleted" if now else "is gone"
        yield _lost(f"The CAPI cluster {cluster.key} of the baseline {state}.", now or CapiCluster)
    elif now.uid != then.uid:
        yield _lost(f"The CAPI cluster {cluster.key} was {_made_anew(now)}.", now)


def still_in_rancher(cluster: Cluster) -> Findings:
    then, now = _lasting(cluster.in_baseline.rancher_clusters), _lasting(cluster.rancher_clusters)
    was = ", ".join(record.name for record in then)
    if {record.uid for record in then} & {record.uid for record in now}:
        cluster.saw(was)
    elif now:
        text = f"Rancher's record of {cluster.key}, {was}, was {_made_anew(now[0])} as {now[0]}."
        yield _lost(text, now[0])
    else:
        text = f"Rancher listed {cluster.key} as {was} in the baseline, and no longer does."
        about = (RancherCluster, cluster.capi)
        yield Finding(Link.IN_RANCHER, "its listing", text, about, controller=TURTLES)


def still_in_fleet(cluster: Cluster) -> Findings:
    if cluster.expected_registration:
        cluster.saw(str(cluster.registration))
    elif cluster.installation.is_marked(cluster.capi, cluster.mode):
        yield from registration.registered(cluster)
    else:
        yield _lost(
            f"Fleet knew {cluster.key} as {cluster.in_baseline.registration} in the baseline. "
            f"Now it is not marked for import, and {cluster.registrar} does not register it.",
            FleetCluster,
            cluster.capi,
        )


def same_registration(cluster: Cluster) -> Findings:
    then, now = cluster.in_baseline.registration, cluster.registration
    if now.uid == then.uid:
        cluster.seen[:] = [f"{now} is the same object"]
    elif cluster.in_baseline.mode is not cluster.mode:
        cluster.seen[:] = [f"{then} became {now}, as {cluster.registrar} took over"]
    else:
        yield Finding(
            Link.KEPT,
            "its Fleet cluster",
            f"{cluster.key} was registered anew, with no change of mode: its Fleet cluster {then} "
            f"was {_made_anew(now)} as {now}.",
            (now,),
        )


def add_ons_kept(cluster: Cluster) -> Findings:
    """A move to another workspace may bring an add-on from a copy of its bundle."""
    then = cluster.in_baseline
    had = [old for old in then.deployments if not then.holds_its_agent(old)]
    moved = then.registration.namespace != cluster.registration.namespace
    by_name = {new.name: new for new in cluster.deployments} if moved else {}
    cluster.seen[:] = [", ".join(old.name for old in had) or count(0, "add-on")]
    for old in had:
        new = cluster.deployments_by_bundle.get(old.bundle_key) or by_name.get(old.name)
        if new is None:
            yield _why_lost(cluster, old)
        elif old.status.get("appliedDeploymentID") and not new.status.get("appliedDeploymentID"):
            text = f"{cluster.key} had the add-on {old.bundle_key}, which is no longer applied."
            yield Finding(Link.KEPT, old.bundle_key, text, (new,))


def cni_kept(cluster: Cluster) -> Findings:
    """An update changes the DaemonSet in place, so only a removal gives it a new uid."""
    for old in cni.giving_a_network(cluster.in_baseline):
        same_name = cluster.workload.find(DaemonSet, "name", old.name)
        if any(new.uid == old.uid for new in same_name):
            cluster.saw(f"DaemonSet {old} is the same object")
        elif same_name:
            text = f"The CNI of {cluster.key} was reinstalled: DaemonSet {old} was"
            text += f" {_made_anew(same_name[0])}."
            yield Finding(Link.KEPT, old.title, text, inside=(same_name[0],))
        else:
            text = f"The CNI of {cluster.key} was removed: DaemonSet {old} is gone."
            yield Finding(Link.KEPT, old.title, text, inside=(DaemonSet,))


def _why_lost(cluster: Cluster, old: BundleDeployment) -> Finding:
    text = f"{cluster.key} had the add-on {old.bundle_key}, and has lost it"
    bundle = cluster.management.get(Bundle, old.bundle_key)
    if bundle is None or bundle.deleting:
        text += f": its Bundle {'is being deleted' if bundle else 'no longer exists'}."
        source = cluster.management.get(HelmOp, old.bundle_key)
        return Finding(Link.KEPT, old.bundle_key, text, (source or Bundle,))
    if any(source.key == bundle.key for source in cluster.aimed_at_it):
        text += f", although {bundle} still targets it."
        return Finding(Link.KEPT, old.bundle_key, text, (bundle,))
    obstacle, mappings = targeting.obstacle(cluster.installation, cluster.registration, bundle)
    return Finding(Link.KEPT, old.bundle_key, f"{text}: {obstacle}.", (*mappings[:1], bundle))


def _lasting(records: list[RancherCluster]) -> list[RancherCluster]:
    return [record for record in records if not record.deleting]


def _made_anew(item: Resource) -> str:
    return "deleted, and made anew" + (f" at {clock.stamp(item.created)}" if item.created else "")


def _lost(text: str, *about: Resource | type[Resource]) -> Finding:
    return Finding(Link.KEPT, "the cluster", text, about)
