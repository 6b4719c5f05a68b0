apiVersion: v1
kind: Namespace
metadata:
  name: fleet-default
  uid: 64958b25-144a-420a-b4cd-ec0a337e803f
  labels:
    kubernetes.io/metadata.name: fleet-default
  creationTimestamp: '2027-01-01T04:28:21Z'
status: {}
