apiVersion: v1
kind: Namespace
metadata:
  name: cattle-turtles-system
  uid: 66833f7c-45c0-4d86-bbbc-69af87e7baa6
  labels:
    kubernetes.io/metadata.name: cattle-turtles-system
  creationTimestamp: '2027-01-01T04:28:21Z'
status: {}
