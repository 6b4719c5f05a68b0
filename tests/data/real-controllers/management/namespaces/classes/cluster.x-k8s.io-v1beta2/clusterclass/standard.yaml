apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
  namespace: classes
  uid: 9cb372ed-d7b9-48d0-9071-4de8f8ee3796
  labels:
    example.com/tier: standard
  finalizers:
  - fleet.addons.cluster.x-k8s.io
  generation: 1
  creationTimestamp: '2026-12-31T22:39:27Z'
