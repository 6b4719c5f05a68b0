apiVersion: v1
kind: Namespace
metadata:
  name: default
  uid: 2e3d8860-7b66-4d22-b186-64c3cd7cb343
  labels:
    kubernetes.io/metadata.name: default
  creationTimestamp: '2026-12-31T22:39:12Z'
  annotations:
    field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace: 'true'
