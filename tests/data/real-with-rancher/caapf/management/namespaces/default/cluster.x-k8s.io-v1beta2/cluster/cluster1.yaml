apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: cluster1
  namespace: default
  uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    cni: calico
  finalizers:
  - cluster.cluster.x-k8s.io
  - capicluster.turtles.cattle.io
  - fleet.addons.cluster.x-k8s.io
  generation: 2
  creationTimestamp: '2027-01-01T05:00:03Z'
  annotations:
    example.com/team: hidden-021e9c262804
  managedFields:
  - time: '2027-01-01T05:00:28Z'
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
    lastTransitionTime: '2027-01-01T05:00:03Z'
    message: ''
  - type: ControlPlaneAvailable
    status: 'True'
    reason: Ready
    lastTransitionTime: '2027-01-01T05:00:03Z'
    message: ''
