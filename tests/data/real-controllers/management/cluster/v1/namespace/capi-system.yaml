apiVersion: v1
kind: Namespace
metadata:
  name: capi-system
  uid: 4410e80f-bf25-48cb-bf30-c4161fc4e3a9
  labels:
    kubernetes.io/metadata.name: capi-system
  creationTimestamp: '2026-12-31T22:17:42Z'
