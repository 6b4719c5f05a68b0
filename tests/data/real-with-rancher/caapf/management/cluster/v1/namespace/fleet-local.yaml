apiVersion: v1
kind: Namespace
metadata:
  name: fleet-local
  uid: 342b7f5c-8b37-441e-8ac6-b334bc46f956
  labels:
    kubernetes.io/metadata.name: fleet-local
  creationTimestamp: '2027-01-01T05:00:27Z'
  managedFields:
  - time: '2027-01-01T05:00:27Z'
status: {}
