apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: cluster1
  namespace: default
  uid: 106ccbbe-92f5-484a-ba4a-7bbe51b5889c
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    cni: calico
  finalizers:
  - cluster.cluster.x-k8s.io
  - fleet.addons.cluster.x-k8s.io
  - capicluster.turtles.cattle.io
  generation: 2
  creationTimestamp: '2026-12-31T22:17:42Z'
  annotations:
    example.com/team: hidden-3339a0339ebd
  managedFields: []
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
    lastTransitionTime: '2026-12-31T22:17:42Z'
    message: ''
  - type: ControlPlaneAvailable
    status: 'True'
    reason: Ready
    lastTransitionTime: '2026-12-31T22:17:42Z'
    message: ''
