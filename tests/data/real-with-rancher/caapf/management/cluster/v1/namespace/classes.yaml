apiVersion: v1
kind: Namespace
metadata:
  name: classes
  uid: 55343b6f-b31d-46cc-8eed-39fc76265c37
  labels:
    kubernetes.io/metadata.name: classes
  creationTimestamp: '2027-01-01T05:00:03Z'
status: {}
