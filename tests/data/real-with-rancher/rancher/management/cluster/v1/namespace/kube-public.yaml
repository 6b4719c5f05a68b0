apiVersion: v1
kind: Namespace
metadata:
  name: kube-public
  uid: 7b3d26ad-625c-4e04-8fbc-05f9b78dd7c2
  labels:
    kubernetes.io/metadata.name: kube-public
  creationTimestamp: '2027-01-01T04:28:14Z'
  managedFields:
  - time: '2027-01-01T04:28:14Z'
status: {}
