apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: cluster1
  namespace: default
  uid: 00f7fe3b-3aeb-47a2-ba0f-ed58684800c8
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    cni: calico
  finalizers:
  - cluster.cluster.x-k8s.io
  - capicluster.turtles.cattle.io
  generation: 2
  creationTimestamp: '2027-01-01T04:28:22Z'
  annotations:
    example.com/team: hidden-b3ff7f519efc
  managedFields:
  - time: '2027-01-01T04:28:52Z'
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
status:
  phase: Provisioned
  initialization:
    controlPlaneInitialized: true
  conditions:
  - type: ControlPlaneInitialized
    status: 'True'
    reason: Ready
    lastTransitionTime: '2027-01-01T04:28:22Z'
    message: ''
  - type: ControlPlaneAvailable
    status: 'True'
    reason: Ready
    lastTransitionTime: '2027-01-01T04:28:22Z'
    message: ''
