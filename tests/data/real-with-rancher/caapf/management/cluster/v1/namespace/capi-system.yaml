apiVersion: v1
kind: Namespace
metadata:
  name: capi-system
  uid: e4cf1410-9b24-43bb-b5fb-f39da644168f
  labels:
    kubernetes.io/metadata.name: capi-system
  creationTimestamp: '2027-01-01T05:00:03Z'
status: {}
