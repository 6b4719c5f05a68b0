apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  labels:
    kubernetes.io/metadata.name: classes
  name: classes
  resourceVersion: '491'
  uid: 293d76e0-d40c-41b0-9d3f-0c4b95112fd9
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
