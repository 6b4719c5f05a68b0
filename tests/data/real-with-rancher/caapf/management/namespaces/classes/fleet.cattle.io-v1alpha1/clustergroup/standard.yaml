apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterGroup
metadata:
  name: standard
  namespace: classes
  uid: 2d1cee63-88db-4f62-b1f7-f3c984d6ff95
  labels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    example.com/tier: standard
  generation: 1
  creationTimestamp: '2027-01-01T05:00:28Z'
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    name: standard
    uid: 67f62e09-f67e-4b72-a879-fe3cffcb9742
  managedFields:
  - time: '2027-01-01T05:00:28Z'
spec:
  selector:
    matchLabels:
      clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
      clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
status:
  clusterCount: 0
  nonReadyClusterCount: 0
  conditions:
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:28Z'
  - type: Processed
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:28Z'
