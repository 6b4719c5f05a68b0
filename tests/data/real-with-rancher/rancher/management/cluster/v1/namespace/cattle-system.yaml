apiVersion: v1
kind: Namespace
metadata:
  name: cattle-system
  uid: 93fc8cd4-99fa-4d6e-8dcf-5446a0ebd68b
  labels:
    kubernetes.io/metadata.name: cattle-system
  creationTimestamp: '2027-01-01T04:28:21Z'
status: {}
