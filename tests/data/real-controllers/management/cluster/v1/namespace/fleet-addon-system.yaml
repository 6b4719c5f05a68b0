apiVersion: v1
kind: Namespace
metadata:
  name: fleet-addon-system
  uid: 7a26f16f-fd40-4049-9e87-2f1918dfcd86
  labels:
    kubernetes.io/metadata.name: fleet-addon-system
  creationTimestamp: '2026-12-31T22:39:26Z'
