apiVersion: v1
kind: Namespace
metadata:
  name: default
  uid: 4b8484bb-67b3-4b96-b0f7-3edde4b55074
  labels:
    kubernetes.io/metadata.name: default
  creationTimestamp: '2027-01-01T04:28:14Z'
  managedFields:
  - time: '2027-01-01T04:28:14Z'
status: {}
