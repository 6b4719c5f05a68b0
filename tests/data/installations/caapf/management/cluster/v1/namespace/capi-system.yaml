apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: capi-system
  name: capi-system
  resourceVersion: '500'
  uid: e4cf1410-9b24-43bb-b5fb-f39da644168f
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
