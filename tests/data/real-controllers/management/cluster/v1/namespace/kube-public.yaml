apiVersion: v1
kind: Namespace
metadata:
  name: kube-public
  uid: 18456ef9-8811-48cc-8616-cf120a764802
  labels:
    kubernetes.io/metadata.name: kube-public
  creationTimestamp: '2026-12-31T22:17:37Z'
