apiVersion: v1
kind: Namespace
metadata:
  name: kube-public
  uid: dcf281c7-05e1-45d9-9433-c9fd7132d8ad
  labels:
    kubernetes.io/metadata.name: kube-public
  creationTimestamp: '2027-01-01T05:00:00Z'
  managedFields:
  - time: '2027-01-01T05:00:00Z'
status: {}
