apiVersion: v1
kind: Namespace
metadata:
  name: classes
  uid: da2d6f9c-d3e5-48fc-8cf2-1cbc810f56f5
  labels:
    kubernetes.io/metadata.name: classes
  creationTimestamp: '2026-12-31T22:17:42Z'
