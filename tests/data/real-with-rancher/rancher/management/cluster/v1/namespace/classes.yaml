apiVersion: v1
kind: Namespace
metadata:
  name: classes
  uid: 293d76e0-d40c-41b0-9d3f-0c4b95112fd9
  labels:
    kubernetes.io/metadata.name: classes
  creationTimestamp: '2027-01-01T04:28:21Z'
status: {}
