apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  labels:
    kubernetes.io/metadata.name: fleet-default
  name: fleet-default
  resourceVersion: '494'
  uid: 64958b25-144a-420a-b4cd-ec0a337e803f
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
