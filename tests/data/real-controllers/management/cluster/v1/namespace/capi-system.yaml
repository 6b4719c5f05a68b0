apiVersion: v1
kind: Namespace
metadata:
  name: capi-system
  uid: 7a1b8a68-2554-476e-8c4c-da0d025423f4
  labels:
    kubernetes.io/metadata.name: capi-system
  creationTimestamp: '2026-12-31T22:39:26Z'
