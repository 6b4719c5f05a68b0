apiVersion: v1
kind: Namespace
metadata:
  name: kube-node-lease
  uid: 6dce84d6-792a-47c5-bf3a-4d319ac2b56f
  labels:
    kubernetes.io/metadata.name: kube-node-lease
  creationTimestamp: '2026-12-31T22:39:12Z'
