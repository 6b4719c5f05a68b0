apiVersion: v1
kind: Namespace
metadata:
  name: fleet-default
  uid: fd9981a0-147e-43a7-ae04-b88aebe717db
  labels:
    kubernetes.io/metadata.name: fleet-default
  creationTimestamp: '2026-12-31T22:39:26Z'
