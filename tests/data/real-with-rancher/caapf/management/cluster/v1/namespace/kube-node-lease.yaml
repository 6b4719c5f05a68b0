apiVersion: v1
kind: Namespace
metadata:
  name: kube-node-lease
  uid: 8fb3ca79-c76a-4438-a08f-be102722a3c5
  labels:
    kubernetes.io/metadata.name: kube-node-lease
  creationTimestamp: '2027-01-01T05:00:00Z'
  managedFields:
  - time: '2027-01-01T05:00:00Z'
status: {}
