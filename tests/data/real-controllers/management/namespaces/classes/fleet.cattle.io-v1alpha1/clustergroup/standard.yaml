apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterGroup
metadata:
  name: standard
  namespace: classes
  uid: deda17ce-53f1-4d26-8fd2-71c66b9dd572
  labels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    example.com/tier: standard
  generation: 1
  creationTimestamp: '2026-12-31T22:39:29Z'
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    name: standard
    uid: 9cb372ed-d7b9-48d0-9071-4de8f8ee3796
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
  - type: Processed
    status: 'True'
