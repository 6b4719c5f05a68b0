apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: classes
  name: classes
  resourceVersion: '491'
  uid: 55343b6f-b31d-46cc-8eed-39fc76265c37
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
