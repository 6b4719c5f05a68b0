apiVersion: v1
kind: Namespace
metadata:
  name: default
  uid: ca379b8e-386c-4667-be29-28d7676ff49c
  labels:
    kubernetes.io/metadata.name: default
  creationTimestamp: '2026-12-31T22:17:37Z'
  annotations:
    field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace: 'true'
