apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  labels:
    kubernetes.io/metadata.name: cattle-system
  name: cattle-system
  resourceVersion: '512'
  uid: 93fc8cd4-99fa-4d6e-8dcf-5446a0ebd68b
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
