apiVersion: v1
kind: Namespace
metadata:
  name: cattle-system
  uid: c19ad191-fb7f-4a04-90b0-518f0420c29a
  labels:
    kubernetes.io/metadata.name: cattle-system
  creationTimestamp: '2026-12-31T22:39:26Z'
