apiVersion: v1
kind: Namespace
metadata:
  name: kube-node-lease
  uid: d2c599c4-d098-48d8-b2d4-a8b54954d62b
  labels:
    kubernetes.io/metadata.name: kube-node-lease
  creationTimestamp: '2027-01-01T04:28:14Z'
  managedFields:
  - time: '2027-01-01T04:28:14Z'
status: {}
