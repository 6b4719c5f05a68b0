apiVersion: fleet.cattle.io/v1alpha1
kind: Cluster
metadata:
  name: cluster1
  namespace: default
  uid: 7d84a4bf-9d43-4bbb-ba4e-0967b12cf04c
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    cni: calico
  finalizers:
  - fleet.cattle.io/cluster-finalizer
  generation: 3
  creationTimestamp: '2026-12-31T22:39:29Z'
  annotations:
    example.com/team: hidden-a7aaabf9802e
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 747a514b-ffb0-4e24-a031-8720998c828c
  managedFields:
  - manager: addon-provider-fleet
    fieldsV1:
      f:metadata:
        f:labels:
          f:cluster-api.cattle.io/rancher-auto-import: {}
          f:clusterclass-name.fleet.addons.cluster.x-k8s.io: {}
          f:clusterclass-namespace.fleet.addons.cluster.x-k8s.io: {}
          f:cni: {}
      f:spec:
        f:agentTolerations: {}
spec:
  kubeConfigSecret: cluster1-kubeconfig
  agentNamespace: cattle-fleet-system
  agentTolerations:
  - effect: NoSchedule
    key: node.kubernetes.io/not-ready
    operator: Exists
  - effect: NoSchedule
    key: node.cluster.x-k8s.io/uninitialized
    operator: Exists
  - effect: NoSchedule
    key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
  hostNetwork: true
  clientID: hidden-617f1414b2c4
  agentEnvVars:
  - name: FLEET_AGENT_METRICS_BIND_ADDRESS
    value: :18080
  - name: FLEET_AGENT_PROBE_BIND_ADDRESS
    value: :18081
  templateValues:
    Cluster:
      metadata:
        name: cluster1
        uid: 747a514b-ffb0-4e24-a031-8720998c828c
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
    lastSeen: '2026-12-31T22:41:11Z'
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
