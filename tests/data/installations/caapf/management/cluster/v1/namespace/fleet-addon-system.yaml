apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: fleet-addon-system
  name: fleet-addon-system
  resourceVersion: '505'
  uid: 06f6f310-9f34-4bcb-984c-9da2b6fe692f
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
