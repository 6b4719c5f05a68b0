apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
  namespace: classes
  uid: 50a11e82-baca-4a37-a11e-0494204ca787
  labels:
    example.com/tier: standard
  finalizers:
  - fleet.addons.cluster.x-k8s.io
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
