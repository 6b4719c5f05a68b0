apiVersion: v1
kind: Namespace
metadata:
  name: capi-system
  uid: feb45011-19b1-4d46-a738-efcdb1720ac1
  labels:
    kubernetes.io/metadata.name: capi-system
  creationTimestamp: '2027-01-01T04:28:21Z'
status: {}
