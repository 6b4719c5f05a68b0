apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
  namespace: classes
  uid: 7fc49502-8461-4ba1-b941-537cc02d4470
  labels:
    example.com/tier: standard
  generation: 1
  creationTimestamp: '2027-01-01T04:28:22Z'
  managedFields:
  - time: '2027-01-01T04:28:22Z'
