apiVersion: v1
kind: Namespace
metadata:
  name: fleet-default
  uid: b644db76-f15d-4833-a035-ef6a9b7c9938
  labels:
    kubernetes.io/metadata.name: fleet-default
  creationTimestamp: '2026-12-31T22:17:42Z'
