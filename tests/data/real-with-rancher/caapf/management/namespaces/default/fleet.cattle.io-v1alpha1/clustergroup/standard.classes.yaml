apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterGroup
metadata:
  name: standard.classes
  namespace: default
  uid: 5ec7615f-82d4-4a00-85b3-a991c32d1192
  labels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    example.com/tier: standard
  generation: 1
  creationTimestamp: '2027-01-01T05:00:28Z'
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
  managedFields:
  - time: '2027-01-01T05:00:30Z'
spec:
  selector:
    matchLabels:
      clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
      clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
status:
  clusterCount: 1
  nonReadyClusterCount: 0
  conditions:
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:38Z'
  - type: Processed
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:28Z'
