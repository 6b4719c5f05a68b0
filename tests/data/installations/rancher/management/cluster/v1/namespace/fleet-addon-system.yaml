apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  labels:
    kubernetes.io/metadata.name: fleet-addon-system
  name: fleet-addon-system
  resourceVersion: '505'
  uid: 25da3719-f55e-4454-b4ba-1fa123f991b5
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
