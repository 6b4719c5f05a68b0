"""Faults in Fleet's controller and its bundles."""

from installations import (
    ago,
    condition,
    labels,
    management,
    metadata,
    spec,
    status,
    together,
    workload,
)

from table.parts import (
    CALICO_NEVER_ARRIVES,
    FLEET,
    HEALTHY,
    IDLE_SERVER,
    NOT_APPLIED,
    Row,
    add_on,
    bundle,
    capi_cluster,
    count_bundles,
    deleted,
    deployment_of,
    fleet_cluster,
    remove_deployment,
    webhook_without_a_pod,
)

_NO_SUCH_VERSION = "could not get a chart version: no chart version found for tigera-operator-9.9.9"
_V1 = {"helm": {"version": "1.0.0"}}
_NOT_THE_SERVER = {"key": "app", "operator": "NotIn", "values": ["server"]}
_HOME = "cluster-default-cluster1-dc6bc105fa6c"
_PARTITIONS = [
    {
        "name": name,
        "unavailable": unavailable,
        "summary": {"desiredReady": 1, "nonReadyResources": [{"name": f"default/{name}"}]},
    }
    for name, unavailable in (("canary", 1), ("cluster1", 0))
]


def _peer(name, *changes):
    """Adds a Fleet cluster that is not Cluster API's, and has never checked in."""
    home = status(namespace=f"cluster-{name.replace('/', '-')}")
    return management.add(FLEET, "Cluster", name, home, *changes)


def _repository_with_a_job(age):
    """Adds a GitRepo whose Bundle is from before that job."""
    since = {"type": "Reconciling", "status": "True", "lastUpdateTime": ago(age)}
    state = status(gitJobStatus="InProgress", conditions=[since])
    made = metadata(creationTimestamp=ago(86400))
    everyone = spec(targets=[{"clusterSelector": {}}])
    return together(
        management.add(FLEET, "GitRepo", "default/apps", made, everyone, state),
        add_on("default/apps-web", labels({"fleet.cattle.io/repo-name": "apps"})),
    )


def _waiting_on(peer, bundle_name):
    """Adds the deployment of that Bundle which a peer has not applied."""
    namespace, name = peer.split("/")
    bundle_namespace, own_name = bundle_name.split("/")
    marks = {
        "fleet.cattle.io/cluster": name,
        "fleet.cattle.io/cluster-namespace": namespace,
        "fleet.cattle.io/bundle-name": own_name,
        "fleet.cattle.io/bundle-namespace": bundle_namespace,
    }
    return management.add(
        FLEET,
        "BundleDeployment",
        f"cluster-{namespace}-{name}/{own_name}",
        labels(marks),
        spec(deploymentID="s-next", stagedDeploymentID="s-next"),
    )


def _add_on_for_a_neighbour(namespace):
    """The neighbour got its label from the migration script, which later clusters do not."""
    everything = {"bundleSelector": {}, "namespaceSelector": {}}
    targets = [{"clusterSelector": {"matchLabels": {"tier": "edge"}}}]
    return together(
        capi_cluster(labels({"tier": "edge"})),
        _peer("fleet-default/c-older", labels({"tier": "edge"})),
        management.add(FLEET, "BundleNamespaceMapping", "classes/migration", everything),
        bundle(f"{namespace}/monitoring", spec(targets=targets)),
        _waiting_on("fleet-default/c-older", f"{namespace}/monitoring"),
    )


ROWS = [
    Row(
        "fleet-stops-leading",
        r"(?s)nobody renews its lease.*fleet-agentmanagement-lock",
        management.patch("Lease", "*/fleet-agentmanagement-lock", spec(renewTime=ago(600))),
    ),
    Row(
        "fleet-shard-down",
        r"fleet-controller-shard-eu, has no available replica",
        management.copy(
            "Deployment",
            "*/fleet-controller",
            "cattle-fleet-system/fleet-controller-shard-eu",
            spec(selector={"matchLabels": {"fleet.cattle.io/shard-id": "eu"}}),
            spec(template=labels({"fleet.cattle.io/shard-id": "eu"})),
            {"status": None},
        ),
    ),
    Row(
        "cluster-never-ready",
        r"reports 1 of 2 bundles ready",
        fleet_cluster(status(summary={"ready": 1})),
    ),
    Row(
        # The HelmOp stays Ready with the old version.
        "helmop-change-refused",
        r"(?s)refused HelmOp classes/calico-cni.*9\.9\.9",
        management.patch(
            "HelmOp",
            "*",
            spec(helm={"version": "9.9.9"}),
            condition("Accepted", "False", _NO_SUCH_VERSION),
        ),
    ),
    Row(
        "helmop-values-not-taken",
        r"(?s)not taken the change of HelmOp classes/calico-cni.*differs from it in helm.values",
        management.patch("HelmOp", "*", spec(helm={"values": {"mtu": 1400}})),
    ),
    Row(
        "paused-before-it-arrived",
        r"greeting has never been applied to default/cluster1: it is paused",
        bundle("classes/greeting", spec(paused=True)),
        deployment_of("classes/greeting", spec(paused=True), NOT_APPLIED),
        fleet_cluster(status(summary={"desiredReady": 3}), condition("Ready", "False")),
    ),
    Row(
        "add-on-gone-but-ready",
        r"(?s)reports Bundle classes/calico-cni as ready.*tigera-operator is not there",
        remove_deployment("tigera-operator/tigera-operator"),
    ),
    Row(
        # An offline cluster uses up the rollout's allowance.
        "rollout-held-by-a-peer",
        r"(?s)rollout of Bundle classes/calico-cni waits.*default/edge-7",
        management.patch("BundleDeployment", "*/calico-cni", spec(stagedDeploymentID="s-next")),
        _peer("default/edge-7", labels({"cni": "calico"})),
        _waiting_on("default/edge-7", "classes/calico-cni"),
    ),
    Row(
        # A canary never takes a change, and the later partition stays Ready without it.
        "rollout-held-at-a-partition",
        r"(?s)rollout of Bundle default/greeting waits.*default/canary",
        add_on(
            "default/greeting",
            status(resourcesSha256Sum="next", unavailablePartitions=1, partitions=_PARTITIONS),
        ),
        _peer("default/canary"),
        _waiting_on("default/canary", "default/greeting"),
    ),
    Row(
        "add-on-reaches-only-a-neighbour",
        r"monitoring does not reach default/cluster1, although it reaches fleet-default/c-older",
        _add_on_for_a_neighbour("classes"),
        base="rancher",
    ),
    Row(
        "label-not-copied-to-the-workspace",
        r"(?s)fleet-default/monitoring does not reach default/cluster1.*has no label tier",
        _add_on_for_a_neighbour("fleet-default"),
        base="rancher",
    ),
    Row(
        "group-count-stale",
        r"counts 0 clusters, but selects 1",
        management.patch("ClusterGroup", "*", status(clusterCount=0)),
    ),
    Row(
        # Fleet shows a cluster that has nothing as Ready.
        "no-deployments-at-all",
        r"fleet-agent-cluster1 targets default/cluster1, but has no deployment for it",
        CALICO_NEVER_ARRIVES,
        management.remove("BundleDeployment"),
        count_bundles(-1),
    ),
    Row(
        "deployment-left-behind",
        r"greeting is still deployed on default/cluster1, although it no longer targets",
        add_on("default/greeting", spec(targets=[{"clusterName": "another"}])),
    ),
    Row(
        "cni-bundle-modified",
        r"calico-cni is modified",
        management.patch("BundleDeployment", "*/calico-cni", status(nonModified=False)),
        fleet_cluster(status(summary={"ready": 1}), condition("Ready", "False", "Modified(1)")),
    ),
    Row(
        # Only a scenario that names a version can tell.
        "add-on-at-another-version",
        r"calico-cni is at version 1.0.0 on default/cluster1",
        *(management.patch(kind, "*/calico-cni", spec(**_V1)) for kind in ("HelmOp", "Bundle")),
        management.patch("BundleDeployment", "*/calico-cni", spec(options=_V1, stagedOptions=_V1)),
        stories=True,
    ),
    Row(
        "deployment-doubled",
        r"classes/calico-cni is deployed 2 times",
        management.copy("BundleDeployment", "*/calico-cni", f"{_HOME}/copy", {"status": None}),
        fleet_cluster(status(summary={"desiredReady": 3}), condition("Ready", "False")),
    ),
    Row(
        "deployment-misplaced",
        r"fleet-default/copy: it is not in the namespace",
        management.copy("BundleDeployment", "*/calico-cni", "fleet-default/copy"),
    ),
    Row(
        "bundle-deletion-stuck",
        r"default/stuck was deleted .* fleet.cattle.io/bundle-finalizer",
        bundle("default/stuck", deleted("fleet.cattle.io/bundle-finalizer")),
    ),
    Row(
        "dead-webhook-on-the-workload-cluster",
        r"fails closed, and its server, Deployment policy/server, has no ready pod",
        webhook_without_a_pod("secrets"),
    ),
    Row(
        "dead-webhook-that-is-a-stateful-set",
        r"its server, StatefulSet policy/server, has no ready pod",
        webhook_without_a_pod("secrets", "StatefulSet"),
    ),
    Row(
        "dead-webhook-for-an-add-ons-namespace",
        r"fails closed, and its server, Deployment policy/server",
        webhook_without_a_pod(
            "pods",
            namespaceSelector={"matchLabels": {"kubernetes.io/metadata.name": "tigera-operator"}},
        ),
    ),
    Row(
        "webhook-whose-server-is-deleted",
        r"the webhook gate there fails closed, and its Service policy/hook leads to no working pod",
        together(webhook_without_a_pod("secrets"), workload.remove("Deployment", "policy/server")),
    ),
    Row(
        "webhook-whose-service-is-deleted",
        r"fails closed, and its Service policy/hook does not exist",
        together(webhook_without_a_pod("secrets"), workload.remove("Service", "policy/hook")),
    ),
    Row(
        "ranchers-webhook-is-down-and-not-registered",
        r"Rancher's webhook on default/cluster1 is down: Deployment cattle-system/rancher-webhook",
        workload.add("apps/v1", "Deployment", "cattle-system/rancher-webhook", *IDLE_SERVER),
    ),
    Row(
        "add-on-for-a-shard-that-is-not-installed",
        r"shard edge is not installed, although .*calico-cni is labelled for it",
        management.patch("Bundle", "*/calico-cni", labels({"fleet.cattle.io/shard-ref": "edge"})),
    ),
    Row(
        "cluster-for-a-shard-that-is-not-installed",
        r"shard edge is not installed, although clusters.fleet.cattle.io default/cluster1 is",
        fleet_cluster(labels({"fleet.cattle.io/shard-ref": "edge"})),
    ),
    Row(
        "group-for-a-shard-that-is-not-installed",
        r"shard edge is not installed, although ClusterGroup \S+ is labelled for it",
        management.patch("ClusterGroup", "*", labels({"fleet.cattle.io/shard-ref": "edge"})),
    ),
    Row("healthy-dead-webhook-for-another-kind", HEALTHY, webhook_without_a_pod("services")),
    Row(
        "healthy-dead-webhook-that-fails-open",
        HEALTHY,
        webhook_without_a_pod("secrets", failurePolicy="Ignore"),
    ),
    Row(
        "healthy-dead-webhook-for-chosen-namespaces",
        HEALTHY,
        webhook_without_a_pod("pods", namespaceSelector={"matchLabels": {"mesh": "on"}}),
    ),
    Row(
        "dead-webhook-that-spares-only-itself",
        r"the webhook gate there fails closed",
        webhook_without_a_pod("pods", objectSelector={"matchExpressions": [_NOT_THE_SERVER]}),
    ),
    Row("git-job-never-ends", r"its job has been InProgress", _repository_with_a_job(7200)),
    Row("healthy-git-job-under-way", HEALTHY, _repository_with_a_job(300)),
    Row(
        "repository-for-a-shard-that-is-not-installed",
        r"shard edge is not installed, although GitRepo default/apps",
        management.add(
            FLEET, "GitRepo", "default/apps", labels({"fleet.cattle.io/shard-ref": "edge"})
        ),
    ),
    Row(
        "repository-never-goes",
        r"default/apps was deleted .* held by the finalizer fleet.cattle.io/gitrepo",
        management.add(FLEET, "GitRepo", "default/apps", deleted("fleet.cattle.io/gitrepo")),
    ),
    Row(
        "two-bundles-with-one-name",
        r"(?s)default/web targets .* has no deployment.*is that of Bundle classes/web",
        add_on("classes/web"),
        bundle("default/web"),
    ),
]
