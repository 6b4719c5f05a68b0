apiVersion: v1
kind: Namespace
metadata:
  name: cattle-turtles-system
  uid: dd98455e-6d4d-46bd-941b-2732037b75a5
  labels:
    kubernetes.io/metadata.name: cattle-turtles-system
  creationTimestamp: '2026-12-31T22:17:42Z'
