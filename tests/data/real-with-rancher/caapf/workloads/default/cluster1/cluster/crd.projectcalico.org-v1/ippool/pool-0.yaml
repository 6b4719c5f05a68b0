apiVersion: crd.projectcalico.org/v1
kind: IPPool
metadata:
  name: pool-0
  uid: 696ca9b0-3303-4a7c-9d8c-0abd296bda28
  generation: 1
  creationTimestamp: '2027-01-01T05:00:37Z'
  managedFields:
  - time: '2027-01-01T05:00:37Z'
spec:
  cidr: 10.42.0.0/16
