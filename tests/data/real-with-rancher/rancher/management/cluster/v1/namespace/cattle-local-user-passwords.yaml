apiVersion: v1
kind: Namespace
metadata:
  name: cattle-local-user-passwords
  uid: 03c5b146-5f83-4223-bb0a-928d3e9e2433
  labels:
    kubernetes.io/metadata.name: cattle-local-user-passwords
  creationTimestamp: '2027-01-01T04:28:51Z'
  managedFields:
  - time: '2027-01-01T04:28:51Z'
status: {}
