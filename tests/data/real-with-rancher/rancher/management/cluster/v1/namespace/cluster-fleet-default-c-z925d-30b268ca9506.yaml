apiVersion: v1
kind: Namespace
metadata:
  name: cluster-fleet-default-c-z925d-30b268ca9506
  uid: c36ff084-5bba-4f6d-aa11-683adb3371ff
  labels:
    fleet.cattle.io/managed: 'true'
    kubernetes.io/metadata.name: cluster-fleet-default-c-z925d-30b268ca9506
  creationTimestamp: '2027-01-01T04:29:13Z'
  annotations:
    fleet.cattle.io/cluster: c-z925d
    fleet.cattle.io/cluster-namespace: fleet-default
  managedFields:
  - time: '2027-01-01T04:29:13Z'
status: {}
