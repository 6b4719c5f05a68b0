apiVersion: v1
kind: Namespace
metadata:
  name: classes
  uid: 46e4892f-b010-4c08-aa49-6587168029f2
  labels:
    kubernetes.io/metadata.name: classes
  creationTimestamp: '2026-12-31T22:39:26Z'
