"""Faults that show only against a baseline from before an upgrade."""

from installations import (
    FLEET_CLUSTER,
    RANCHER_CLUSTER,
    labels,
    management,
    metadata,
    replace_text,
    second_cluster,
    together,
    workload,
)

from table.parts import (
    AGENT_POD,
    AUTO_IMPORT,
    HEALTHY,
    NO_RANCHER,
    Row,
    add_on,
    capi_cluster,
    count_bundles,
    unregister,
)

_UPGRADE = together(
    replace_text(":sandbox", ":sandbox-2"),
    workload.patch("Pod", AGENT_POD, metadata(uid="a-new-pod")),
)
_MADE_ANEW = metadata(uid="made-anew")


def _register_anew(installation):
    (cluster,) = management.find(installation, FLEET_CLUSTER)
    replace_text(cluster["metadata"]["uid"], "made-anew")(installation)


ROWS = [
    Row("healthy-upgrade", HEALTHY, _UPGRADE, before=[add_on("classes/monitoring")]),
    Row(
        "upgrade-loses-an-add-on",
        r"had the add-on classes/monitoring, and has lost it: its Bundle no longer exists",
        _UPGRADE,
        management.remove("Bundle", "*/monitoring"),
        management.remove("BundleDeployment", "*/monitoring"),
        count_bundles(-1),
        before=[add_on("classes/monitoring")],
    ),
    Row(
        "upgrade-registers-anew",
        r"was registered anew, with no change of mode",
        _UPGRADE,
        _register_anew,
        before=[],
    ),
    Row(
        "upgrade-drops-a-cluster",
        r"Fleet knew default/cluster1 as default/cluster1 in the baseline",
        _UPGRADE,
        capi_cluster(labels({AUTO_IMPORT: None})),
        unregister("cluster1"),
        before=[second_cluster("cluster2"), NO_RANCHER],
    ),
    Row(
        "upgrade-imports-anew",
        r"Rancher's record of default/cluster1, c-\w+, was deleted, and made anew",
        _UPGRADE,
        management.patch(RANCHER_CLUSTER, "*", _MADE_ANEW, metadata(name="c-again")),
        before=[],
    ),
    Row(
        "upgrade-reinstalls-the-cni",
        r"was reinstalled: DaemonSet calico-system/calico-node",
        _UPGRADE,
        workload.patch("DaemonSet", "*/calico-node", _MADE_ANEW),
        before=[],
    ),
]
