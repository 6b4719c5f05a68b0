"""A row of the table, and the edits that several rows share."""

import json

from installations import (
    CAPI_CLUSTER,
    FLEET_CLUSTER,
    RANCHER_CLUSTER,
    ago,
    condition,
    labels,
    management,
    metadata,
    replace_text,
    spec,
    status,
    together,
    workload,
)

HEALTHY = ""
FLEET = "fleet.cattle.io/v1alpha1"
AUTO_IMPORT = "cluster-api.cattle.io/rancher-auto-import"
EXTERNAL = "provisioning.cattle.io/externally-managed"
CAAPF_FINALIZER = "fleet.addons.cluster.x-k8s.io"
CLASS_NAME = "clusterclass-name.fleet.addons.cluster.x-k8s.io"
CLASS_NAMESPACE = "clusterclass-namespace.fleet.addons.cluster.x-k8s.io"
CLUSTER1 = "default/cluster1"
AGENT, AGENT_POD = "cattle-fleet-system/fleet-agent", "cattle-fleet-system/fleet-agent-*"
NO_NETWORK = "container runtime network not ready: cni plugin not initialized"


class Row:
    """The first failure must match `says`. With `stories`, the example stories are run too.

    `before` is a list of edits. The recording with only those is the baseline of an upgrade.
    """

    def __init__(self, name, says, *edits, base="caapf", stories=False, before=None):
        self.name, self.says, self.edits = name, says, edits
        self.base, self.stories, self.before = base, stories, before


def fleet_cluster(*changes):
    return management.patch(FLEET_CLUSTER, "*", *changes)


def capi_cluster(*changes):
    """Changes cluster1, and not the copy that Fleet keeps in its template values."""
    return management.patch(CAPI_CLUSTER, CLUSTER1, *changes)


def config(**sections):
    return management.patch("FleetAddonConfig", "*", spec(**sections))


def label_everywhere(values):
    """Labels cluster1 as a user would, with the controllers at work."""
    return together(
        capi_cluster(labels(values)),
        management.patch(FLEET_CLUSTER, CLUSTER1, labels(values), _caapf_owns_labels(values)),
    )


def _caapf_owns_labels(values):
    owned = {f"f:{key}": None if value is None else {} for key, value in values.items()}

    def change(item):
        caapfs, *others = item["metadata"]["managedFields"]
        kept = caapfs["fieldsV1"]["f:metadata"]["f:labels"] | owned
        caapfs["fieldsV1"]["f:metadata"]["f:labels"] = {k: v for k, v in kept.items() if v == {}}
        return metadata(managedFields=[caapfs, *others])

    return change


def without_finalizer(name):
    return lambda item: metadata(
        finalizers=[other for other in item["metadata"]["finalizers"] if other != name]
    )


def deleted(*finalizers):
    return metadata(deletionTimestamp=ago(3600), finalizers=list(finalizers))


def first_container(**fields):
    """Returns a change to the first container of a pod, or of a pod template."""

    def change(item):
        pod = item["spec"].get("template", item)
        first, *others = pod["spec"]["containers"]
        changed = spec(containers=[first | fields, *others])
        return changed if pod is item else spec(template=changed)

    return change


def count_bundles(more):
    """Changes the number of ready bundles in the status of the Fleet cluster."""

    def change(cluster):
        summary = cluster["status"]["summary"]
        return status(summary={key: summary[key] + more for key in ("desiredReady", "ready")})

    return fleet_cluster(change)


def bundle(name, *changes):
    """Adds a Bundle with one ConfigMap, aimed at every cluster and deployed to none."""
    content = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: greeting\n"
    return management.add(
        FLEET,
        "Bundle",
        name,
        metadata(generation=1),
        spec(resources=[{"name": "greeting.yaml", "content": content}]),
        spec(targets=[{"clusterSelector": {}}]),
        status(observedGeneration=1, conditions=[{"type": "Ready", "status": "True"}]),
        *changes,
    )


def deployment_of(bundle_name, *changes):
    """Adds a ready BundleDeployment of that Bundle for the recording's own cluster."""
    namespace, name = bundle_name.split("/")

    def edit(installation):
        agents = management.find(installation, "BundleDeployment", "*/fleet-agent-c*")[0]
        source = {
            "fleet.cattle.io/bundle-name": name,
            "fleet.cattle.io/bundle-namespace": namespace,
        }
        management.add(
            FLEET,
            "BundleDeployment",
            f"{agents['metadata']['namespace']}/{name}",
            agents,
            labels(source),
            status(resources=[]),
            *changes,
        )(installation)

    return edit


def add_on(name, *changes):
    """Adds a Bundle that is ready on the cluster."""
    return together(bundle(name, *changes), deployment_of(name), count_bundles(+1))


def plugin_bundle(name, daemon_set):
    """Adds a ready Bundle that claims to have installed the DaemonSet of a network plugin."""
    claim = {"apiVersion": "apps/v1", "kind": "DaemonSet"}
    identity = {"name": daemon_set, "namespace": "kube-system"}
    pod = {"hostNetwork": True, "containers": [{"name": daemon_set, "image": daemon_set}]}
    content = json.dumps(claim | metadata(**identity) | spec(template={"spec": pod}))
    mark = f"default-{name.split('/')[1]}-cattle-fleet-system"
    return together(
        bundle(name, spec(resources=[{"name": "cni.yaml", "content": content}])),
        deployment_of(name, status(resources=[claim | identity])),
        count_bundles(+1),
        daemons(daemon_set, metadata(annotations={"objectset.rio.cattle.io/id": mark})),
    )


def daemons(name, *changes):
    """Adds a DaemonSet to kube-system, with a ready pod on each node."""

    def edit(installation):
        model = workload.find(installation, "DaemonSet")[0]["metadata"]["name"]
        named = first_container(name=name, image=name)
        own = {"k8s-app": name}
        selects = spec(selector={"matchLabels": own}, template=labels(own))
        workload.copy("DaemonSet", f"*/{model}", f"kube-system/{name}", named, selects, *changes)(
            installation
        )
        (owner,) = workload.find(installation, "DaemonSet", f"kube-system/{name}")
        reference = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": name, "controller": True}
        owned = metadata(ownerReferences=[reference | {"uid": owner["metadata"]["uid"]}])
        for number, pod in enumerate(workload.find(installation, "Pod", f"*/{model}-*")):
            running = pod["status"]["containerStatuses"][0] | {"name": name, "image": name}
            parts = pod, named, labels(own), owned, status(containerStatuses=[running])
            workload.add("v1", "Pod", f"kube-system/{name}-{number}", *parts)(installation)

    return edit


def crashes(kind, name, reason="OOMKilled", code=137):
    """Every pod of that Deployment or DaemonSet ends in this way, again and again."""

    def looping(pod):
        state = {
            "ready": False,
            "restartCount": 9,
            "state": {"waiting": {"reason": "CrashLoopBackOff"}},
            "lastState": {"terminated": {"reason": reason, "exitCode": code}},
        }
        return status(containerStatuses=[old | state for old in pod["status"]["containerStatuses"]])

    return together(
        workload.patch("Pod", f"{name}-*", looping, condition("Ready", "False")),
        none_ready(kind, name),
    )


def none_ready(kind, name):
    if kind == "DaemonSet":
        return workload.patch(kind, name, status(numberReady=0, numberAvailable=None))
    no_replicas = status(readyReplicas=None, availableReplicas=None)
    return workload.patch(kind, name, no_replicas, condition("Available", "False"))


def node_not_ready(name, message, state="False"):
    return workload.patch("Node", name, condition("Ready", state, message))


def never_starts(name):
    """The pod of that Deployment finds no node."""
    waiting = status(
        phase="Pending", conditions=[], containerStatuses=None, podIP=None, podIPs=None
    )
    unscheduled = condition("PodScheduled", "False", "0/2 nodes are available")
    return together(
        workload.patch("Pod", f"{name}-*", spec(nodeName=None), waiting, unscheduled),
        none_ready("Deployment", name),
    )


def remove_deployment(name):
    return together(
        workload.remove("Deployment", name),
        workload.remove("ReplicaSet", f"{name}-*"),
        workload.remove("Pod", f"{name}-*"),
    )


def unregister(name):
    """Fleet has never heard of that cluster."""

    def edit(installation):
        (cluster,) = management.find(installation, FLEET_CLUSTER, f"default/{name}")
        home = cluster["status"]["namespace"]
        requests = "default/request-" + ("?????" if name == "cluster1" else f"{name}-*")
        together(
            management.remove(FLEET_CLUSTER, f"default/{name}"),
            management.remove("Namespace", home),
            management.remove("BundleDeployment", f"{home}/*"),
            management.remove("Bundle", f"default/fleet-agent-{name}"),
            management.remove("ClusterRegistration", requests),
            management.patch(
                "ClusterGroup",
                "default/standard.classes",
                lambda group: status(clusterCount=group["status"]["clusterCount"] - 1),
            ),
        )(installation)

    return edit


NOT_APPLIED = status(
    appliedDeploymentID=None, ready=None, nonModified=None, resources=None, conditions=None
)
CALICO_NOT_DEPLOYED = together(
    management.remove("BundleDeployment", "*/calico-cni"), count_bundles(-1)
)
NO_CALICO_SOURCE = together(
    management.remove("HelmOp"), management.remove("Bundle", "*/calico-cni"), CALICO_NOT_DEPLOYED
)
CALICO_NOT_INSTALLED = together(
    remove_deployment("tigera-operator/tigera-operator"),
    workload.remove("DaemonSet", "calico-system/*"),
    workload.remove("Pod", "calico-system/*"),
    *(workload.remove(kind) for kind in ("Installation", "TigeraStatus", "IPPool")),
)
RANCHER_NOT_CONNECTED = management.patch(RANCHER_CLUSTER, "*", status(conditions=None))
NODES_HAVE_NO_NETWORK = together(
    node_not_ready("*", NO_NETWORK),
    never_starts("kube-system/coredns"),
    never_starts("cattle-system/cattle-cluster-agent"),
    RANCHER_NOT_CONNECTED,
)
# What follows when Fleet does not aim Calico at the cluster.
CALICO_NEVER_ARRIVES = together(CALICO_NOT_DEPLOYED, CALICO_NOT_INSTALLED, NODES_HAVE_NO_NETWORK)
AGENT_NEVER_CHECKED_IN = together(
    fleet_cluster(status(agent={"lastSeen": None}, summary={"ready": 0})),
    fleet_cluster(condition("Ready", "False", "WaitCheckIn")),
    management.patch("BundleDeployment", "*", NOT_APPLIED),
)
CLUSTER1_NEVER_REGISTERED = together(
    unregister("cluster1"), remove_deployment(AGENT), CALICO_NOT_INSTALLED, NODES_HAVE_NO_NETWORK
)
NO_RANCHER = together(
    management.remove(RANCHER_CLUSTER),
    management.remove("Cluster.provisioning.cattle.io"),
    *(management.remove(kind, "cattle-system/*") for kind in ("Deployment", "Pod")),
    *(management.remove(kind, "cattle-turtles-system/*") for kind in ("Deployment", "Pod")),
    management.patch(CAPI_CLUSTER, "*", without_finalizer("capicluster.turtles.cattle.io")),
    remove_deployment("cattle-system/cattle-cluster-agent"),
)
# Without CAAPF: the CNI's sources are where they were before the move.
_CALICO_SOURCE = spec(
    helm={"chart": "tigera-operator", "version": "0.0.1"},
    targets=[{"clusterSelector": {"matchLabels": {"cni": "calico"}}}],
)


def calico_left_in_the_old_namespace(*changes):
    accepted = status(conditions=[{"type": "Accepted", "status": "True"}])
    return together(
        management.add(FLEET, "HelmOp", "classes/calico-cni", _CALICO_SOURCE, accepted, *changes),
        bundle(
            "classes/calico-cni",
            labels({"fleet.cattle.io/fleet-helm-name": "calico-cni"}),
            spec(resources=None),
            _CALICO_SOURCE,
            *changes,
        ),
    )


def use_pool(cidr, pod_address_prefix):
    return together(
        workload.patch("IPPool", "*", spec(cidr=cidr)),
        workload.patch("Installation", "*", spec(calicoNetwork={"ipPools": [{"cidr": cidr}]})),
        *(
            workload.patch("Pod", name, address(f"{pod_address_prefix}.{number}"))
            for number, name in enumerate(("kube-system/coredns-*", "cattle-system/*"), 1)
        ),
    )


def address(ip):
    return status(podIP=ip, podIPs=[{"ip": ip}])


def calico_source(*changes):
    """Changes the HelmOp, and Fleet passes the change on to its Bundle."""
    return together(
        *(management.patch(kind, "classes/calico-cni", *changes) for kind in ("HelmOp", "Bundle"))
    )


def rename_fleet_cluster(name):
    return together(
        replace_text('"fleet.cattle.io/cluster":"cluster1"', f'"fleet.cattle.io/cluster":"{name}"'),
        replace_text('"clusterName":"cluster1"', f'"clusterName":"{name}"'),
        replace_text("fleet-agent-cluster1", f"fleet-agent-{name}"),
        fleet_cluster(metadata(name=name)),
    )


AGENT_HAS_NO_VARIABLES = together(
    workload.patch("Deployment", AGENT, first_container(env=[])),
    workload.patch("Pod", AGENT_POD, first_container(env=[])),
)
AGENT_HAS_NO_TOLERATIONS = together(
    workload.patch("Deployment", AGENT, spec(template=spec(tolerations=None))),
    workload.patch("Pod", AGENT_POD, spec(tolerations=None)),
    never_starts(AGENT),
    AGENT_NEVER_CHECKED_IN,
    CALICO_NOT_INSTALLED,
    NODES_HAVE_NO_NETWORK,
)
NO_BIND_ADDRESSES = together(
    config(cluster={"agentEnvVars": None}),
    fleet_cluster(spec(agentEnvVars=None)),
    AGENT_HAS_NO_VARIABLES,
)


def other_plugin(name, daemon_set):
    """Fleet delivers that DaemonSet in place of Calico."""
    return together(plugin_bundle(name, daemon_set), NO_CALICO_SOURCE, CALICO_NOT_INSTALLED)


def move_the_agent(namespace):
    kinds = "Deployment", "ReplicaSet", "Pod", "Lease", "ConfigMap"

    def claims(deployment):
        moved = {"namespace": namespace}
        return status(resources=[claim | moved for claim in deployment["status"]["resources"]])

    return together(
        *(workload.patch(kind, f"{AGENT}*", metadata(namespace=namespace)) for kind in kinds),
        fleet_cluster(spec(agentNamespace=namespace), status(agent={"namespace": namespace})),
        management.patch("BundleDeployment", "*/fleet-agent-*", claims),
    )


IDLE_SERVER = (
    spec(replicas=1, selector={"matchLabels": {"app": "server"}}),
    metadata(creationTimestamp=ago(90)),
)


def webhook_without_a_pod(resource, served_by="Deployment", **fields):
    hook = {
        "clientConfig": {"service": {"namespace": "policy", "name": "hook"}},
        "rules": [{"apiGroups": [""], "resources": [resource], "operations": ["CREATE"]}],
    }
    version, kind = "admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration"
    return together(
        workload.add(version, kind, "gate", {"webhooks": [hook | fields]}),
        workload.add("v1", "Service", "policy/hook", spec(selector={"app": "server"})),
        workload.add("apps/v1", served_by, "policy/server", *IDLE_SERVER),
    )
