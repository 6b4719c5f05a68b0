apiVersion: v1
kind: Namespace
metadata:
  name: cattle-system
  uid: 0e60dd9f-be9d-45dd-9ef6-280e321beaaa
  labels:
    kubernetes.io/metadata.name: cattle-system
  creationTimestamp: '2027-01-01T05:00:03Z'
status: {}
