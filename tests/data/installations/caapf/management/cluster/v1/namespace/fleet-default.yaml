apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: fleet-default
  name: fleet-default
  resourceVersion: '494'
  uid: 41070881-50c9-45cb-88b2-ae9449303e08
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
