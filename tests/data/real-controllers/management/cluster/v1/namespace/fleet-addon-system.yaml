apiVersion: v1
kind: Namespace
metadata:
  name: fleet-addon-system
  uid: 2ebcc5ae-f69d-4bba-9134-552d4030e48d
  labels:
    kubernetes.io/metadata.name: fleet-addon-system
  creationTimestamp: '2026-12-31T22:17:42Z'
