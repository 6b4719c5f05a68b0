apiVersion: fleet.cattle.io/v1alpha1
kind: Cluster
metadata:
  name: cluster1
  namespace: default
  uid: 83cfd393-3299-4396-876b-f7236587952c
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    cni: calico
  finalizers:
  - fleet.cattle.io/cluster-finalizer
  generation: 2
  creationTimestamp: '2027-01-01T05:00:28Z'
  annotations:
    example.com/team: hidden-021e9c262804
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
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
  - time: '2027-01-01T05:00:28Z'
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
  clientID: hidden-23c3eda72af8
  agentEnvVars:
  - name: FLEET_AGENT_METRICS_BIND_ADDRESS
    value: :18080
  - name: FLEET_AGENT_PROBE_BIND_ADDRESS
    value: :18081
  templateValues:
    Cluster:
      metadata:
        name: cluster1
        uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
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
    lastSeen: '2027-01-01T05:01:16Z'
    namespace: cattle-fleet-system
  summary:
    ready: 2
    desiredReady: 2
  conditions:
  - type: Processed
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:28Z'
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:38Z'
  - type: Imported
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:32Z'
  - type: Reconciled
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:31Z'
