"""Faults in the agents of Fleet and Rancher."""

from installations import ago, condition, management, spec, status, time_passes, together, workload

from table.parts import (
    AGENT,
    AGENT_HAS_NO_TOLERATIONS,
    AGENT_HAS_NO_VARIABLES,
    AGENT_NEVER_CHECKED_IN,
    AGENT_POD,
    CALICO_NOT_INSTALLED,
    FLEET,
    HEALTHY,
    NO_BIND_ADDRESSES,
    NODES_HAVE_NO_NETWORK,
    Row,
    add_on,
    config,
    count_bundles,
    first_container,
    fleet_cluster,
    never_starts,
    none_ready,
    remove_deployment,
)

_DISTRUSTED = (
    '{"msg":"Failed to register agent","error":"Post \\"https://rancher/apis\\": '
    'x509: certificate signed by unknown authority"}'
)
_SERVES_SHOP = {"data": {"config": '{"clientID": "shop"}'}}
_OLD_IMAGE = first_container(image="rancher/fleet-agent:v0.14.0")
_PORT_IN_USE = (
    'ERROR setup failed to start agent {"error": "listen tcp :8080: bind: address already in use"}'
)
_NOT_ADMITTED = 'pods "fleet-agent-x" is forbidden: violates PodSecurity "restricted:latest"'
_NOTHING_IS_DELIVERED = together(
    AGENT_NEVER_CHECKED_IN, CALICO_NOT_INSTALLED, NODES_HAVE_NO_NETWORK
)


def _agent(*changes):
    return workload.patch("Deployment", AGENT, *changes)


def _restart_the_main_container(pod):
    (main,) = pod["status"]["containerStatuses"]
    restarted = main | {"restartCount": 1, "state": {"running": {"startedAt": ago(1)}}}
    return status(containerStatuses=[restarted, main | {"name": "fleet-agent-clusterstatus"}])


ROWS = [
    Row(
        "agent-port-taken",
        r"Because .*:8080: bind: address already in use",
        NO_BIND_ADDRESSES,
        workload.log(AGENT_POD, _PORT_IN_USE),
        _NOTHING_IS_DELIVERED,
        stories=True,
    ),
    Row(
        # Only a scenario that asks for Fleet's version can tell.
        "agent-older-than-fleet",
        r"has version v0.14.0, and Fleet has",
        _agent(_OLD_IMAGE),
        workload.patch("Pod", AGENT_POD, _OLD_IMAGE),
        stories=True,
    ),
    Row(
        "agent-on-the-pod-network",
        r"not on the host network",
        config(cluster={"hostNetwork": None}),
        fleet_cluster(spec(hostNetwork=None)),
        _agent(spec(template=spec(hostNetwork=None))),
        workload.patch("Pod", AGENT_POD, spec(hostNetwork=None)),
        never_starts(AGENT),
        _NOTHING_IS_DELIVERED,
    ),
    Row(
        "agent-tolerates-no-new-node",
        r"does not tolerate the taint node.kubernetes.io/not-ready",
        config(cluster={"agentTolerations": [{"key": "other", "operator": "Exists"}]}),
        fleet_cluster(spec(agentTolerations=[{"key": "other", "operator": "Exists"}])),
        AGENT_HAS_NO_TOLERATIONS,
    ),
    Row(
        "hostnetwork-rollout-hang",
        r"RollingUpdate, expected Recreate",
        _agent(spec(strategy={"type": "RollingUpdate"})),
    ),
    Row(
        "agent-serves-a-stranger",
        r"serves no registration that Fleet knows, expected default/cluster1",
        workload.patch("ConfigMap", AGENT, {"data": {"config": '{"clientID":"other"}'}}),
    ),
    Row(
        "offline-cluster-still-ready",
        r"last checked in 3h ago",
        time_passes(3 * 3600),
    ),
    Row(
        "agent-distrusts-the-server",
        r"(?s)never checked in.*Because .*signed by unknown authority",
        workload.log(AGENT_POD, _DISTRUSTED),
        _NOTHING_IS_DELIVERED,
    ),
    Row(
        "agent-pod-not-admitted",
        r"(?s)has no pod.*violates PodSecurity",
        workload.remove("Pod", AGENT_POD),
        none_ready("Deployment", AGENT),
        _agent(condition("ReplicaFailure", "True", _NOT_ADMITTED)),
        workload.event("ReplicaSet", AGENT_POD, "FailedCreate", f"Error creating: {_NOT_ADMITTED}"),
    ),
    Row(
        "rancher-agent-removed",
        r"not running on default/cluster1: its Deployment cattle-cluster-agent is not there",
        remove_deployment("cattle-system/cattle-cluster-agent"),
    ),
    Row(
        "agent-bundle-missing",
        r"no bundle holds its agent",
        management.remove("Bundle", "default/fleet-agent-cluster1"),
        management.remove("BundleDeployment", "*/fleet-agent-cluster1"),
        count_bundles(-1),
    ),
    Row(
        "registrations-pile-up",
        r"keeps 13 registration requests",
        *(
            management.copy("ClusterRegistration", "*/request-?????", f"default/request-{number}")
            for number in range(12)
        ),
    ),
    Row(
        "old-agent-left-running",
        r"(?s)runs 2 Fleet agents.*StatefulSet fleet-system/fleet-agent",
        workload.copy("Deployment", AGENT, "fleet-system/fleet-agent", {"kind": "StatefulSet"}),
        workload.copy("Pod", AGENT_POD, "fleet-system/fleet-agent-0"),
        stories=True,
    ),
    Row("agent-removed", r"has no Fleet agent in namespace", remove_deployment(AGENT)),
    Row(
        "agent-hangs",
        r"last renewed its lease",
        workload.patch("Lease", AGENT, spec(renewTime=ago(300))),
    ),
    Row(
        "agent-ignores-addresses",
        r"FLEET_AGENT_METRICS_BIND_ADDRESS is ':8080', expected ':18080'",
        AGENT_HAS_NO_VARIABLES,
    ),
    Row(
        "agent-in-wrong-namespace",
        r"reports from namespace fleet-system",
        fleet_cluster(status(agent={"namespace": "fleet-system"})),
    ),
    Row(
        "agent-bundle-doubled",
        r"2 bundles hold its agent",
        add_on("default/fleet-agent-cluster1-old", spec(targets=[{"clusterName": "cluster1"}])),
    ),
    Row(
        "agent-outlives-its-deployment",
        r"runs 2 Fleet agents.*Pod fleet-system/fleet-agent-0",
        workload.copy("Pod", AGENT_POD, "fleet-system/fleet-agent-0"),
        workload.copy("ConfigMap", AGENT, "fleet-system/fleet-agent"),
    ),
    Row("healthy-pod-of-another-fleet", HEALTHY, workload.copy("Pod", AGENT_POD, "elastic/agent")),
    Row(
        # Where its own Fleet's agent would be, another registration has put one.
        "second-agent-beside-its-own-fleet",
        r"runs 2 Fleet agents.*cattle-fleet-local-system/fleet-agent",
        workload.copy("Deployment", "kube-system/coredns", "cattle-fleet-system/fleet-controller"),
        workload.copy("Deployment", AGENT, "cattle-fleet-local-system/fleet-agent"),
        workload.copy("ConfigMap", AGENT, "cattle-fleet-local-system/fleet-agent", _SERVES_SHOP),
        management.add(FLEET, "Cluster", "fleet-default/shop", spec(clientID="shop")),
    ),
    Row(
        "standby-agent-takes-over-and-hangs",
        r"has not checked in since it started",
        _agent(spec(replicas=2), status(readyReplicas=2)),
        workload.copy("Pod", AGENT_POD, f"{AGENT}-standby"),
        workload.patch("Lease", AGENT, spec(acquireTime=ago(1))),
    ),
    Row(
        "healthy-restart-beside-the-container-that-checks-in",
        HEALTHY,
        workload.patch("Pod", AGENT_POD, _restart_the_main_container),
    ),
]
