apiVersion: fleet.cattle.io/v1alpha1
kind: Cluster
metadata:
  name: cluster1
  namespace: default
  uid: bd914846-80b6-4ce9-962d-b96860fc5ef8
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    cni: calico
  finalizers:
  - fleet.cattle.io/cluster-finalizer
  generation: 3
  creationTimestamp: '2026-12-31T22:17:44Z'
  annotations:
    example.com/team: hidden-3339a0339ebd
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 106ccbbe-92f5-484a-ba4a-7bbe51b5889c
  managedFields:
  - manager: addon-provider-fleet
    fieldsV1:
      f:metadata:
        f:labels:
          f:cluster-api.cattle.io/rancher-auto-import: {}
          f:clusterclass-name.fleet.addons.cluster.x-k8s.io: {}
          f:clusterclass-namespace.fleet.addons.cluster.x-k8s.io: {}
          f:cni: {}
spec:
  kubeConfigSecret: cluster1-kubeconfig
  agentNamespace: cattle-fleet-system
  agentTolerations:
  - effect: NoSchedule
    key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
  - effect: NoSchedule
    key: node.cluster.x-k8s.io/uninitialized
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/not-ready
    operator: Exists
  hostNetwork: true
  clientID: hidden-39873421afbf
  agentEnvVars:
  - name: FLEET_AGENT_METRICS_BIND_ADDRESS
    value: :18080
  - name: FLEET_AGENT_PROBE_BIND_ADDRESS
    value: :18081
  templateValues:
    Cluster:
      metadata:
        name: cluster1
        uid: 106ccbbe-92f5-484a-ba4a-7bbe51b5889c
      spec:
        clusterNetwork:
          pods:
            cidrBlocks:
            - 10.42.0.0/16
        controlPlaneRef:
          kind: KubeadmControlPlane
          name: cluster1
        infrastructureRef:
          kind: DockerCluster
          name: cluster1
        topology:
          classRef:
            name: standard
            namespace: classes
          version: v1.34.3
    ControlPlane: {}
    InfrastructureCluster: {}
status:
  namespace: cluster-default-cluster1-dc6bc105fa6c
  agent:
    lastSeen: '2026-12-31T22:18:48Z'
    namespace: cattle-fleet-system
  summary:
    ready: 2
    desiredReady: 2
  conditions:
  - type: Processed
    status: 'True'
  - type: Ready
    status: 'True'
  - type: Imported
    status: 'True'
  - type: Reconciled
    status: 'True'
