apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterGroup
metadata:
  name: standard.classes
  namespace: default
  uid: 1a17fe47-3767-477d-a783-4c84b2acf4a1
  labels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    example.com/tier: standard
  generation: 1
  creationTimestamp: '2026-12-31T22:39:29Z'
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 747a514b-ffb0-4e24-a031-8720998c828c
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
  - type: Processed
    status: 'True'
