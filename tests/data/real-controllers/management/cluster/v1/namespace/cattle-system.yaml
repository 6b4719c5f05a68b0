apiVersion: v1
kind: Namespace
metadata:
  name: cattle-system
  uid: 641f7af4-2f3e-4ea2-9e49-8e901cda6d70
  labels:
    kubernetes.io/metadata.name: cattle-system
  creationTimestamp: '2026-12-31T22:17:42Z'
