apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  labels:
    kubernetes.io/metadata.name: cattle-turtles-system
  name: cattle-turtles-system
  resourceVersion: '509'
  uid: 66833f7c-45c0-4d86-bbbc-69af87e7baa6
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
