apiVersion: v1
kind: Namespace
metadata:
  name: kube-system
  uid: 5e7c782f-8603-4fed-9413-49f64b338aff
  labels:
    fleet-acceptance/sandbox: 'true'
    kubernetes.io/metadata.name: kube-system
  creationTimestamp: '2026-12-31T22:39:12Z'
