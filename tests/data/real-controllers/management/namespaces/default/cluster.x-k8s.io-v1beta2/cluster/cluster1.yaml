apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: cluster1
  namespace: default
  uid: 747a514b-ffb0-4e24-a031-8720998c828c
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    cni: calico
  finalizers:
  - cluster.cluster.x-k8s.io
  - fleet.addons.cluster.x-k8s.io
  - capicluster.turtles.cattle.io
  generation: 2
  creationTimestamp: '2026-12-31T22:39:27Z'
  annotations:
    example.com/team: hidden-a7aaabf9802e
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
    lastTransitionTime: '2026-12-31T22:39:27Z'
    message: ''
  - type: ControlPlaneAvailable
    status: 'True'
    reason: Ready
    lastTransitionTime: '2026-12-31T22:39:27Z'
    message: ''
