apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  labels:
    kubernetes.io/metadata.name: capi-system
  name: capi-system
  resourceVersion: '500'
  uid: feb45011-19b1-4d46-a738-efcdb1720ac1
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
