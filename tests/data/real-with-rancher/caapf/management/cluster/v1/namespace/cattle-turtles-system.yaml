apiVersion: v1
kind: Namespace
metadata:
  name: cattle-turtles-system
  uid: 112e1812-681c-4460-92d3-94c555f12b9b
  labels:
    kubernetes.io/metadata.name: cattle-turtles-system
  creationTimestamp: '2027-01-01T05:00:03Z'
status: {}
