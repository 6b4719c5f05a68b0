apiVersion: v1
kind: Namespace
metadata:
  name: cattle-turtles-system
  uid: 42793a34-3d15-4fa9-bf08-96a12c108375
  labels:
    kubernetes.io/metadata.name: cattle-turtles-system
  creationTimestamp: '2026-12-31T22:39:26Z'
