apiVersion: v1
kind: Namespace
metadata:
  name: kube-node-lease
  uid: 00b18f01-af42-4cc5-8ce4-8e313318e9e8
  labels:
    kubernetes.io/metadata.name: kube-node-lease
  creationTimestamp: '2026-12-31T22:17:37Z'
