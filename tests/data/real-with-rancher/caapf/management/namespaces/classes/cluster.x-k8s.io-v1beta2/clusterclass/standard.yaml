apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
  namespace: classes
  uid: 67f62e09-f67e-4b72-a879-fe3cffcb9742
  labels:
    example.com/tier: standard
  finalizers:
  - fleet.addons.cluster.x-k8s.io
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:28Z'
