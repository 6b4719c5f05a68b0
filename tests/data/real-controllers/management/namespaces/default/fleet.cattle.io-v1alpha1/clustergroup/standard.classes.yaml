apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterGroup
metadata:
  name: standard.classes
  namespace: default
  uid: 94b6b534-947a-4f55-a114-f673a43dd1fe
  labels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    example.com/tier: standard
  generation: 1
  creationTimestamp: '2026-12-31T22:17:45Z'
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 106ccbbe-92f5-484a-ba4a-7bbe51b5889c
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
