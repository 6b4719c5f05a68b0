apiVersion: v1
kind: Namespace
metadata:
  name: fleet-local
  uid: 17819ac0-787b-49ba-b0ed-693db73d9e3d
  labels:
    kubernetes.io/metadata.name: fleet-local
  creationTimestamp: '2027-01-01T04:28:51Z'
  managedFields:
  - time: '2027-01-01T04:28:51Z'
status: {}
