apiVersion: v1
kind: Namespace
metadata:
  name: kube-public
  uid: 4ec32cd8-42b8-4b9e-a06e-b2cd060269f5
  labels:
    kubernetes.io/metadata.name: kube-public
  creationTimestamp: '2026-12-31T22:39:12Z'
