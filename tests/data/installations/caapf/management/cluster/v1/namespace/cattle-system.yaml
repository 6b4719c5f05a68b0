apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: cattle-system
  name: cattle-system
  resourceVersion: '512'
  uid: 0e60dd9f-be9d-45dd-9ef6-280e321beaaa
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
