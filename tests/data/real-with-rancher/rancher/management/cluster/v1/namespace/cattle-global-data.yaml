apiVersion: v1
kind: Namespace
metadata:
  name: cattle-global-data
  uid: db05912a-8549-498e-b16c-c0659f8b2c06
  labels:
    kubernetes.io/metadata.name: cattle-global-data
  creationTimestamp: '2027-01-01T04:28:51Z'
  managedFields:
  - time: '2027-01-01T04:28:51Z'
status: {}
