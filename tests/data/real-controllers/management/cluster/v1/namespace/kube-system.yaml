apiVersion: v1
kind: Namespace
metadata:
  name: kube-system
  uid: 015829e9-4147-4de0-9604-a9103a95375c
  labels:
    fleet-acceptance/sandbox: 'true'
    kubernetes.io/metadata.name: kube-system
  creationTimestamp: '2026-12-31T22:17:37Z'
