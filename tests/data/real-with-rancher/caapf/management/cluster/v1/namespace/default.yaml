apiVersion: v1
kind: Namespace
metadata:
  name: default
  uid: e9de1455-9977-4702-a2e0-170228cc1195
  labels:
    kubernetes.io/metadata.name: default
  creationTimestamp: '2027-01-01T05:00:00Z'
  annotations:
    field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace: 'true'
  managedFields:
  - time: '2027-01-01T05:00:28Z'
status: {}
