apiVersion: v1
kind: Namespace
metadata:
  name: cluster-default-cluster1-dc6bc105fa6c
  uid: dd664ce6-22d8-478c-9e34-ce69938508d6
  labels:
    fleet.cattle.io/managed: 'true'
    kubernetes.io/metadata.name: cluster-default-cluster1-dc6bc105fa6c
  creationTimestamp: '2027-01-01T05:00:28Z'
  annotations:
    fleet.cattle.io/cluster: cluster1
    fleet.cattle.io/cluster-namespace: default
  managedFields:
  - time: '2027-01-01T05:00:28Z'
status: {}
