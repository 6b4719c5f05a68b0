apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: cattle-turtles-system
  name: cattle-turtles-system
  resourceVersion: '509'
  uid: 112e1812-681c-4460-92d3-94c555f12b9b
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
